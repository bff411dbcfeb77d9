import { greatest, range } from 'd3-array';
import { InputError, isInputError } from '../../../base/errors';
import { readPhones, type Phone } from '../../../corpus/alignment/phones';
import { chooseTiers } from '../../../corpus/alignment/spans';
import type { GuessedTiers } from '../../../corpus/alignment/tiers';
import { defaultExtraction } from '../../../corpus/settings/extraction';
import {
  findIntervalTier,
  spansWithin,
  spokenIntervals,
  type Interval,
  type TextGrid,
  type TimeSpan,
} from '../../../formats/praat/textgrid';
import { parseTag, type PartOfSpeech } from '../../../learn/parts-of-speech';

export interface Word extends Interval {
  /** With the transcript's case and punctuation. */
  spelling: string;
  /** From a tier. Without one, the tagger decides. */
  tag?: PartOfSpeech;
  /** At least one. They fill the word, so that its prosody is theirs. */
  phones: Phone[];
}

/** A recording, or a part of a long one. It runs from its first word to its last. */
export interface Sentence extends TimeSpan {
  words: Word[];
}

const longestSentenceSeconds = 15;

export function wordsOf(grid: TextGrid): Word[] {
  const tiers = tiersOf(grid);
  if (!tiers.words) throw new InputError('Its TextGrid has no tier of words.');
  const phones = tiers.phones ? readPhones(tiers.phones).phones : [];
  const tagTier = findIntervalTier(grid, 'pos');
  const tags = tagTier ? spokenIntervals(tagTier) : [];
  return spokenIntervals(tiers.words).map((word) => {
    const tag = spansWithin(tags, word).at(0);
    return {
      ...word,
      spelling: word.label,
      tag: tag && parseTag(tag.label),
      phones: fillWord(word, spansWithin(phones, word)),
    };
  });
}

export function wordTierOf(grid: TextGrid): string | undefined {
  return tiersOf(grid).words?.name;
}

function tiersOf(grid: TextGrid): GuessedTiers {
  try {
    return chooseTiers(grid, defaultExtraction);
  } catch (error) {
    if (!isInputError(error)) throw error;
    // With no tier named, this is its only refusal. Its advice, to name a tier, is for extraction.
    throw new InputError(
      'Its TextGrid has tiers for several speakers. Give each speaker a copy of the recording, with a TextGrid of only their tiers.',
    );
  }
}

function fillWord(word: Interval, phones: Phone[]): Phone[] {
  if (phones.length === 0) return [{ ...word, symbol: '', manner: 'vowel', stress: 'none' }];
  return phones.map((phone, index) => ({
    ...phone,
    startSeconds: index === 0 ? word.startSeconds : phone.startSeconds,
    endSeconds: phones[index + 1]?.startSeconds ?? word.endSeconds,
  }));
}

/** Cuts a long run of words at its longest pause, again and again. The cuts do not depend on the transcript. */
export function splitSentences(words: Word[]): Sentence[] {
  if (words.length === 0) return [];
  const [startSeconds, endSeconds] = [words[0].startSeconds, words[words.length - 1].endSeconds];
  if (endSeconds - startSeconds <= longestSentenceSeconds || words.length === 1)
    return [{ startSeconds, endSeconds, words }];
  // Of equal pauses, the one nearest the middle.
  const merit = (next: number): number =>
    words[next].startSeconds - words[next - 1].endSeconds - 1e-3 * Math.abs(next / words.length - 0.5);
  const cut = greatest(range(1, words.length), merit) ?? 1;
  return [...splitSentences(words.slice(0, cut)), ...splitSentences(words.slice(cut))];
}

export function phonesOf({ words }: Sentence): Phone[] {
  return words.flatMap((word) => word.phones);
}

export function textOf({ words }: { words: readonly { spelling: string }[] }): string {
  return words.map(({ spelling }) => spelling).join(' ');
}

/** Where a time lies among a word's phones: 2.5 is the middle of the third. */
export function positionIn({ phones }: Word, seconds: number): number {
  const index = Math.max(
    0,
    phones.findLastIndex((phone) => phone.startSeconds <= seconds),
  );
  const { startSeconds, endSeconds } = phones[index];
  return index + (seconds - startSeconds) / (endSeconds - startSeconds);
}
