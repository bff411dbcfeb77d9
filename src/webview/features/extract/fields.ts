// What the folder and the preview tell about each option.
import type { extractOptions } from '../../../analyses/extract/options';
import type { FolderSurvey, Preview } from '../../../analyses/extract/preview';
import { counted } from '../../../base/display-text';
import type { Given } from '../../../base/options';
import type { FieldContexts } from '../../../protocol/form';

export type Choices = Given<typeof extractOptions>;

const namesShown = 8;

export function fieldsFor(
  { unit = 'utterance', sample, speaker }: Choices,
  survey: FolderSurvey,
  preview: Preview | undefined,
  exists: boolean,
): FieldContexts<typeof extractOptions> {
  const { words, syllables, phones, wordsOfInterest } = survey.guessedTiers;
  const hidden = survey.textGridCount === 0;
  const tier = (guess?: string, otherwise = 'None found: choose one') => ({
    offers: survey.tierNames,
    unset: guess ? `${guess} (guessed)` : otherwise,
    hidden,
  });
  const tiers = {
    word: tier(words),
    syllable: tier(syllables, 'Derived from the phones'),
    interval: tier(undefined, 'Choose one'),
  };
  const isFound = speaker !== 'one' && speaker !== 'each';
  return {
    unit: { hidden },
    tier: unit === 'utterance' ? undefined : tiers[unit],
    sample: { hidden },
    points: hidden
      ? {
          hint: "Over each recording's voiced stretch. With TextGrids, a contour can also be a word or a syllable.",
        }
      : {},
    phonesTier: { ...tier(phones), hidden: hidden || (sample !== 'nuclei' && unit !== 'syllable') },
    interestTier: tier(unit === 'utterance' ? wordsOfInterest : undefined, 'No tier: all words'),
    speaker: {
      unset: 'From the joined table, or guessed',
      example: survey.speakerPattern,
      hint:
        preview && isFound
          ? describeSpeakers(preview)
          : "Pitch is measured against each speaker's own voice.",
    },
    out: {
      hint: exists
        ? 'New recordings are added. Labels, corrections and your own columns are kept, and unsaved ones are saved first.'
        : 'A new corpus.',
    },
    force: { hidden: !exists },
  };
}

function describeSpeakers({ speakers, guessedPattern }: Preview): string {
  if (speakers[0] === '')
    return 'The names show no speaker. The recordings will count as one speaker, unless their voices clearly differ.';
  const names = `${speakers.slice(0, namesShown).join(', ')}${speakers.length > namesShown ? ' and others' : ''}`;
  return `${counted(speakers.length, 'speaker')}: ${names}.${guessedPattern ? ` Guessed with the pattern ${guessedPattern}` : ''}`;
}
