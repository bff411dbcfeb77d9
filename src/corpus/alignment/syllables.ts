import { spansWithin, spokenIntervals, type Interval, type TimeSpan } from '../../formats/praat/textgrid';
import { readPhones, type Manner, type Phone, type Stress } from './phones';
import type { GuessedTiers } from './tiers';

export interface Syllable extends Interval {
  stress: Stress;
  /** The vowel, if there is a tier of phones. */
  nucleus?: Phone;
  /** The word that it belongs to, if there is a tier of words. Syllables of one word share the object. */
  word?: Interval;
}

const sonority: Record<Manner, number> = { obstruent: 0, nasal: 1, liquid: 2, glide: 3, vowel: 4 };
/** The least rise in sonority within an onset: "pl" and "mj" start a syllable, "kn" and "ml" do not. */
const leastOnsetRise = 2;

/** From a tier of syllables if there is one, else from phones and words. Empty if there is neither. */
export function readSyllables(tiers: GuessedTiers): Syllable[] {
  const phones = tiers.phones ? readPhones(tiers.phones).phones : [];
  const words = tiers.words ? spokenIntervals(tiers.words) : [];
  const syllables = tiers.syllables
    ? describeSyllables(spokenIntervals(tiers.syllables), phones)
    : (tiers.words ? words : runsOfSpeech(phones)).flatMap((span) => syllabify(spansWithin(phones, span)));
  for (const word of words) for (const syllable of spansWithin(syllables, word)) syllable.word = word;
  return syllables;
}

/** One syllable for each vowel of a word, with the longest onset that sonority allows. */
function syllabify(phones: readonly Phone[]): Syllable[] {
  const vowels = [...phones.keys()].filter((index) => phones[index].manner === 'vowel');
  const starts = vowels.map((vowel, index) => (index === 0 ? 0 : onsetStart(phones, vowel)));
  return vowels.map((vowel, index) => {
    const members = phones.slice(starts[index], starts[index + 1]);
    return {
      startSeconds: members[0].startSeconds,
      endSeconds: members[members.length - 1].endSeconds,
      label: members.map(({ label }) => label).join(' '),
      stress: phones[vowel].stress,
      nucleus: phones[vowel],
    };
  });
}

function onsetStart(phones: readonly Phone[], vowel: number): number {
  let start = vowel;
  while (canPrecede(phones[start - 1], phones[start])) start--;
  return start;
}

function canPrecede(first: Phone, second: Phone): boolean {
  if (first.manner === 'vowel' || /^(NG|ng|ŋ)$/.test(first.symbol)) return false;
  if (second.manner === 'vowel') return true;
  const pair = `${first.symbol} ${second.symbol}`;
  if (/^s [ptk]ʰ?$/i.test(pair)) return true;
  return sonority[second.manner] - sonority[first.manner] >= leastOnsetRise && !/^[td] l$/i.test(pair);
}

/** Stress comes from a mark in the label, else from the vowel, else from capitals ("VAL-", "-ued"). */
function describeSyllables(intervals: Interval[], phones: Phone[]): Syllable[] {
  const hasMarks = intervals.some(({ label }) => markedStress(label) !== 'none');
  return intervals.map((interval) => {
    const nucleus = spansWithin(phones, interval).find(({ manner }) => manner === 'vowel');
    const inCapitals = /\p{Lu}/u.test(interval.label) && !/\p{Ll}{2}|\p{Lu}\p{Ll}/u.test(interval.label);
    const stress = hasMarks
      ? markedStress(interval.label)
      : (nucleus?.stress ?? (inCapitals ? 'primary' : 'none'));
    return { ...interval, stress, nucleus };
  });
}

function markedStress(label: string): Stress {
  if (/ˈ|^"|[A-Z]{2}1/.test(label)) return 'primary';
  return /ˌ|^%|[A-Z]{2}2/.test(label) ? 'secondary' : 'none';
}

function runsOfSpeech(phones: readonly Phone[]): TimeSpan[] {
  const runs: TimeSpan[] = [];
  for (const { startSeconds, endSeconds } of phones) {
    const last = runs.at(-1);
    if (last && startSeconds <= last.endSeconds) last.endSeconds = endSeconds;
    else runs.push({ startSeconds, endSeconds });
  }
  return runs;
}
