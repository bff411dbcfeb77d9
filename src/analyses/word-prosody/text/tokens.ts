// What the predictor learns a vector for: frequent words and phones.
import { rollups, sort } from 'd3-array';
import { foldName } from '../../../formats/fold-name';
import { splitPunctuation } from '../speech/transcripts';
import type { Text } from './syntax';

const fewestOccurrences = 3;
/** Bounds the size of a saved model. */
const mostTokens = 4000;

/** For each word, its spelling and its phones. An embedding holds durations, which depend on the phones. */
export function tokensOf({ words }: Text): string[][] {
  return words.map(({ spelling, phones = [] }) => [
    foldName(splitPunctuation(spelling).bare).replaceAll('’', "'"),
    ...phones.map(({ symbol }) => `/${symbol}/`),
  ]);
}

/** Commonest first. */
export function vocabularyOf(tokens: readonly string[]): string[] {
  const counts = rollups(
    tokens,
    (same) => same.length,
    (token) => token,
  );
  return sort(counts, ([, count]) => -count)
    .filter(([, count]) => count >= fewestOccurrences)
    .slice(0, mostTokens)
    .map(([token]) => token);
}
