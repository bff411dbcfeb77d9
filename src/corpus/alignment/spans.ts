import { InputError, messageOf } from '../../base/errors';
import { foldName } from '../../formats/fold-name';
import {
  findIntervalTier,
  intervalTiers,
  spansWithin,
  spokenIntervals,
  type Interval,
  type IntervalTier,
  type TextGrid,
} from '../../formats/praat/textgrid';
import type { ExtractionSettings } from '../settings/extraction';
import { readPhones, type Phone } from './phones';
import { readSyllables } from './syllables';
import { guessTiers, type GuessedTiers } from './tiers';

// These throw an `InputError` whose message is a reason to pass over the recording.

/** The guessed tiers, with those that the settings name in their place. */
export function chooseTiers(grid: TextGrid, settings: ExtractionSettings): GuessedTiers {
  const guessed = guessTiers(oneSpeakersTiers(grid, settings.tier ?? settings.phonesTier));
  return {
    words: (settings.unit === 'word' ? namedTier(grid, settings.tier) : undefined) ?? guessed.words,
    syllables:
      (settings.unit === 'syllable' ? namedTier(grid, settings.tier) : undefined) ?? guessed.syllables,
    phones: namedTier(grid, settings.phonesTier) ?? guessed.phones,
    wordsOfInterest: namedTier(grid, settings.interestTier) ?? guessed.wordsOfInterest,
  };
}

export function namedTier(grid: TextGrid, name: string | undefined): IntervalTier | undefined {
  if (name === undefined) return undefined;
  return findIntervalTier(grid, name) ?? missing(grid, `no interval tier "${name}"`);
}

/** The words, syllables or labelled intervals that become rows, and the tier that they are from. */
export function unitIntervals(
  grid: TextGrid,
  settings: ExtractionSettings,
): { tier: string; intervals: Interval[] } {
  const { unit, tier: name = '' } = settings;
  const tiers = chooseTiers(grid, settings);
  if (unit === 'syllable') {
    const source = tiers.syllables ?? tiers.phones ?? missing(grid, 'no tier of syllables or phones');
    return { tier: source.name, intervals: readSyllables(tiers) };
  }
  const tier =
    unit === 'word'
      ? (tiers.words ?? missing(grid, 'no tier of words'))
      : (findIntervalTier(grid, name) ?? missing(grid, `no interval tier "${name}"`));
  return { tier: tier.name, intervals: spokenIntervals(tier) };
}

/** The vowels that `nuclei` samples, in order. A row that is a word or a syllable is of interest itself. */
export function chooseNuclei(grid: TextGrid, settings: ExtractionSettings): Phone[] {
  const tiers = chooseTiers(grid, settings);
  const vowels = readPhones(tiers.phones ?? missing(grid, 'no tier of phones')).phones.filter(
    vowelTest(settings.vowels),
  );
  const interest = settings.unit === 'utterance' || settings.interestTier ? tiers.wordsOfInterest : undefined;
  return interest ? spokenIntervals(interest).flatMap((word) => spansWithin(vowels, word)) : vowels;
}

export function vowelTest(choice: string): (phone: Phone) => boolean {
  if (choice === 'stressed') return ({ stress }) => stress !== 'none';
  if (choice === 'primary') return ({ stress }) => stress === 'primary';
  if (choice === 'all') return ({ manner }) => manner === 'vowel';
  try {
    const pattern = new RegExp(`^(?:${choice.normalize()})$`);
    return ({ label }) => pattern.test(label.normalize());
  } catch (error) {
    throw new InputError(`The vowel pattern cannot be used. ${messageOf(error)}.`);
  }
}

/** An aligner gives each speaker of a conversation two tiers, "Ann - words" and "Ann - phones". */
function oneSpeakersTiers(grid: TextGrid, named = ''): TextGrid {
  const speakerOf = (name: string): string | undefined => /^(.+) - (words|phones)$/.exec(foldName(name))?.[1];
  const speakers = new Set(grid.tiers.flatMap(({ name }) => speakerOf(name) ?? []));
  if (speakers.size < 2) return grid;
  if (named === '') missing(grid, 'tiers for several speakers, so name the one to use');
  return {
    ...grid,
    tiers: grid.tiers.filter(({ name }) => [undefined, speakerOf(named)].includes(speakerOf(name))),
  };
}

function missing(grid: TextGrid, what: string): never {
  const names = intervalTiers(grid).map(({ name }) => `"${name}"`);
  throw new InputError(`The TextGrid has ${what}. Its interval tiers are: ${names.join(', ') || 'none'}.`);
}
