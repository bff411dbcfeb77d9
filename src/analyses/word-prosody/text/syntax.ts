import type { Phone } from '../../../corpus/alignment/phones';
import { isOpenClass, partsOfSpeech, type PartOfSpeech, type Tagger } from '../../../learn/parts-of-speech';
import { splitPunctuation } from '../speech/transcripts';

/** All that the context encoders know of a sentence. */
export interface Text {
  words: readonly { spelling: string; tag?: PartOfSpeech; phones?: readonly Phone[] }[];
  /** Consecutive sentences of one speaker are each other's neighbours. */
  speaker: string;
}

const punctuationMarks = [/[,，、]/, /[.。…]/, /[?？]/, /[!！]/, /[;:]/, /--|[–—]/, /-$/, /["”’'»)\]]/];

function punctuationOf(spelling: string): number[] {
  const { after } = splitPunctuation(spelling);
  return punctuationMarks.map((mark) => Number(mark.test(after)));
}

function tagsOf({ words }: Text, tagger: Tagger): PartOfSpeech[] {
  return tagger(words.map(({ spelling }) => spelling)).map((tag, index) => words[index].tag ?? tag);
}

function soundFeatures(phones: readonly Phone[]): number[] {
  const vowels = phones.filter(({ manner }) => manner === 'vowel');
  const stressed = phones.findIndex(({ stress }) => stress === 'primary');
  return [
    Math.log1p(vowels.length) - 1,
    Math.log(phones.length || 1) - 1,
    Number(stressed >= 0),
    stressed < 0 ? 0 : (2 * stressed + 1) / phones.length - 1,
    ...[0, -1].flatMap((edge) => [
      Number(vowels.at(edge)?.stress === 'primary'),
      Number(phones.at(edge)?.manner === 'vowel'),
      Number(phones.at(edge)?.manner === 'obstruent'),
    ]),
  ];
}

/** The word's size, stress, edges and place, which every mix of encoders has. */
export function placeFeatures({ words }: Text): number[][] {
  return words.map(({ spelling, phones = [] }, index) => [
    ...soundFeatures(phones),
    Math.log1p(splitPunctuation(spelling).bare.length) - 1.5,
    1 / (1 + index),
    1 / (words.length - index),
    (2 * index + 1) / words.length - 1,
    Math.log(words.length) - 2.5,
  ]);
}

/** Part of speech, open or closed class, compound nouns and punctuation, as in Hodari and others (2021). */
export function syntaxFeatures(text: Text, tagger: Tagger): number[][] {
  const tags = tagsOf(text, tagger);
  const parts = text.words.map(({ spelling }) => splitPunctuation(spelling));
  const isNoun = (index: number): boolean => tags[index] === 'NOUN' || tags[index] === 'PROPN';
  const joinsNext = (index: number): boolean =>
    isNoun(index) && isNoun(index + 1) && /^-?$/.test(parts[index].after);
  const ending = parts[parts.length - 1].after;
  const ofSentence = [/^\p{Lu}/u.test(parts[0].bare), /[.!。]/.test(ending), /[?？]/.test(ending)].map(
    Number,
  );
  return parts.map(({ before, bare }, index) => [
    ...partsOfSpeech.map((tag) => Number(tag === tags[index])),
    Number(isOpenClass(tags[index])),
    Number(joinsNext(index)),
    Number(joinsNext(index - 1)),
    Number(before !== ''),
    Number(/^\p{Lu}/u.test(bare)),
    ...ofSentence,
    ...punctuationOf(text.words[index].spelling),
  ]);
}
