import { foldName } from '../../../formats/fold-name';
import { splitPunctuation } from '../speech/transcripts';
import type { Text } from './syntax';

/** Words that begin alike for this long count as one: "printed" and "printing". */
const stemLetters = 5;
/** Shorter words are mostly function words, which recur whatever is being said. */
const fewestLetters = 4;
const sentencesRemembered = 5;

/** What the sentences around one tell of its words: which are given, and whether it continues a sentence. */
export function neighbourFeatures(texts: readonly Text[]): number[][][] {
  const stems = texts.map(({ words }) =>
    words.map(({ spelling }) => foldName(splitPunctuation(spelling).bare).slice(0, stemLetters)),
  );
  return texts.map(({ words, speaker }, sentence) => {
    const isNeighbour = (offset: number): boolean => texts[sentence + offset]?.speaker === speaker;
    const carriesOn =
      isNeighbour(-1) &&
      !/[.?!。]/.test(splitPunctuation(texts[sentence - 1].words.at(-1)?.spelling ?? '').after);
    const isCarriedOn = isNeighbour(1) && /^\P{L}*\p{Ll}/u.test(texts[sentence + 1].words[0].spelling);
    return stems[sentence].map((stem, index) => {
      const isContent = stem.length >= fewestLetters;
      const occursAt = (offset: number): boolean =>
        isContent && isNeighbour(offset) && stems[sentence + offset].includes(stem);
      const [nearStart, nearEnd] = [1 / (1 + index), 1 / (words.length - index)];
      return [
        Number(isContent && stems[sentence].indexOf(stem) < index),
        Number(occursAt(-1)),
        Number(Array.from({ length: sentencesRemembered }).some((_, back) => occursAt(-1 - back))),
        Number(occursAt(1)),
        nearStart * Number(carriesOn),
        nearEnd * Number(isCarriedOn),
      ];
    });
  });
}
