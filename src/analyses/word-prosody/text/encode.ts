import { cumsum } from 'd3-array';
import type { JobContext } from '../../../base/job';
import type { ModelAccess } from '../../../base/pretrained';
import { loadEnglishTagger } from '../../../learn/parts-of-speech';
import { matrixFromRows, type Matrix } from '../../../numeric/matrix';
import type { ContextEncoder } from '../settings';
import { bertFeatures } from './bert';
import { neighbourFeatures } from './neighbours';
import { phraseFeatures } from './phrases';
import { placeFeatures, syntaxFeatures, type Text } from './syntax';
import { tokensOf } from './tokens';

/** A row for each word. Sentence `i` is the rows from `offsets[i]` up to `offsets[i + 1]`. */
export interface EncodedText {
  offsets: Uint32Array;
  /** The features that have names. */
  named: Matrix;
  tokens: string[][];
  /** No columns without the encoder `bert`. */
  pretrained: Matrix;
}

export async function encodeText(
  texts: readonly Text[],
  { encoders, ...access }: ModelAccess & { encoders: readonly ContextEncoder[] },
  context: JobContext<never>,
  onProgress: (fraction: number) => void,
): Promise<EncodedText> {
  const parts = [texts.flatMap(placeFeatures)];
  if (encoders.includes('syntax')) {
    const tagger = await loadEnglishTagger();
    parts.push(
      texts.flatMap((text) => syntaxFeatures(text, tagger)),
      texts.flatMap(phraseFeatures),
    );
  }
  if (encoders.includes('neighbours')) parts.push(neighbourFeatures(texts).flat());
  const vectors = encoders.includes('bert')
    ? await bertFeatures(texts, access, context, onProgress)
    : parts[0].map(() => []);
  return {
    offsets: offsetsOf(texts.map(({ words }) => words.length)),
    named: matrixFromRows(parts[0].map((_, word) => parts.flatMap((part) => part[word]))),
    tokens: texts.flatMap(tokensOf),
    pretrained: matrixFromRows(vectors),
  };
}

export function offsetsOf(lengths: readonly number[]): Uint32Array {
  return Uint32Array.from(cumsum([0, ...lengths]));
}
