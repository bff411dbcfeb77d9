import { group } from 'd3-array';
import { InputError } from '../../base/errors';
import { readPhones, type Phone } from '../../corpus/alignment/phones';
import { namedTier } from '../../corpus/alignment/spans';
import { readSyllables, type Syllable } from '../../corpus/alignment/syllables';
import { guessTiers, type GuessedTiers } from '../../corpus/alignment/tiers';
import { spansWithin, spokenIntervals, type Interval, type TextGrid } from '../../formats/praat/textgrid';
import { loadEnglishTagger } from '../../learn/parts-of-speech';
import type { InputSettings } from './settings';

export interface PlacedSyllable extends Syllable {
  /** Syllables of one word share the object. */
  word: Interval;
  phones: Phone[];
  partOfSpeech?: string;
}

/** A gap this long between syllables is a pause, and ends a run of speech. */
export const shortestPauseSeconds = 0.08;

export async function syllablesOf(grid: TextGrid, settings: InputSettings): Promise<PlacedSyllable[]> {
  const tiers = chooseTiers(grid, settings);
  const found = readSyllables(tiers);
  if (found.length === 0) throw new InputError('It has no syllables, nor phones to make them from.');
  const { phones = [], alphabet } = tiers.phones ? readPhones(tiers.phones) : {};
  const words = wordsOf(found);
  const syllables = found.map((syllable, index): PlacedSyllable => ({
    ...syllable,
    word: words[index],
    phones: spansWithin(phones, syllable),
  }));

  const tagTier = namedTier(grid, settings.partsOfSpeech);
  if (tagTier) {
    for (const tag of spokenIntervals(tagTier)) {
      for (const syllable of spansWithin(syllables, tag)) syllable.partOfSpeech = tag.label;
    }
  } else if (settings.english || (alphabet === 'arpabet' && tiers.words)) {
    const byWord = [...group(syllables, ({ word }) => word)];
    const tags = (await loadEnglishTagger())(byWord.map(([word]) => word.label));
    byWord.forEach(([, members], index) => members.forEach((one) => (one.partOfSpeech = tags[index])));
  }
  return syllables;
}

/** The tier that the syllables are on, or are made from. */
export function syllableTierOf(grid: TextGrid, settings: InputSettings): string | undefined {
  const { syllables, phones } = chooseTiers(grid, settings);
  return (syllables ?? phones)?.name;
}

/** Once syllables are named, no tier is guessed: in a labelled corpus, other tiers may hold the answer. */
function chooseTiers(grid: TextGrid, settings: InputSettings): GuessedTiers {
  const guessed = settings.syllables === undefined ? guessTiers(grid) : {};
  return {
    syllables: namedTier(grid, settings.syllables) ?? guessed.syllables,
    words: namedTier(grid, settings.words) ?? guessed.words,
    phones: namedTier(grid, settings.phones) ?? guessed.phones,
  };
}

/** Each syllable's word. Without a tier of words, hyphens join syllables: "VAL-", "-ued". */
function wordsOf(syllables: readonly Syllable[]): Interval[] {
  const words: Interval[] = [];
  syllables.forEach(({ word, label, startSeconds, endSeconds }, index) => {
    const previous = index > 0 ? syllables[index - 1] : undefined;
    const letters = label.replace(/^-|-$/g, '').toLowerCase();
    const continues = previous && !previous.word && (previous.label.endsWith('-') || label.startsWith('-'));
    if (word || !continues) words.push(word ?? { label: letters, startSeconds, endSeconds });
    else words.push(Object.assign(words[index - 1], { label: words[index - 1].label + letters, endSeconds }));
  });
  return words;
}
