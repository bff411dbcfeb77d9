import { matrixFromRows, type Matrix } from '../../../numeric/matrix';
import { placeColumns, placeInWord } from '../speech/frames';
import type { Sentence } from '../speech/sentences';

/** What the decoder knows of a sentence besides its embeddings. Pauses are prosody, so they are not here. */
export interface PhoneInputs {
  /** Indices into the model's symbols, or -1. */
  symbols: number[];
  features: Matrix;
  /** The word of each phone. */
  words: number[];
}

export const phoneColumns = 12 + placeColumns;

export function symbolsOf(sentences: readonly Sentence[]): string[] {
  const phones = sentences.flatMap(({ words }) => words.flatMap((word) => word.phones));
  return [...new Set(phones.map(({ symbol }) => symbol))].sort();
}

export function phoneInputs({ words }: Sentence, symbols: readonly string[]): PhoneInputs {
  const phones = words.flatMap((word, index) =>
    word.phones.map((phone, place) => ({ phone, place, word: index })),
  );
  const features = phones.map(({ phone, place, word }, index) => {
    const count = words[word].phones.length;
    return [
      Number(phone.manner === 'vowel'),
      Number(phone.manner === 'obstruent'),
      Number(phone.stress === 'primary'),
      Number(phone.stress === 'secondary'),
      Number(place === 0),
      Number(place === count - 1),
      ...placeInWord((place + 0.5) / count),
      Math.log(count) - 1,
      Number(word === 0),
      Number(word === words.length - 1),
      (2 * index + 1) / phones.length - 1,
      Math.exp(-index / 10),
      Math.exp((index + 1 - phones.length) / 10),
    ];
  });
  return {
    symbols: phones.map(({ phone }) => symbols.indexOf(phone.symbol)),
    features: matrixFromRows(features),
    words: phones.map(({ word }) => word),
  };
}
