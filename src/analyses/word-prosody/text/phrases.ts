import { sum } from 'd3-array';
import { splitPunctuation } from '../speech/transcripts';
import type { Text } from './syntax';

const phonesPerLetter = 0.8;
/** A phrase's edge tells on about two words. */
const edgePhones = 8;
/** The high pitch that starts a sentence lasts longer. */
const openingPhones = 15;

/** A word's place between the punctuation marks around it, in phones, since a tune runs in time and not in words. */
export function phraseFeatures({ words }: Text): number[][] {
  const parts = words.map(({ spelling }) => splitPunctuation(spelling));
  const sizes = words.map(({ spelling, phones }) => phones?.length ?? phonesPerLetter * spelling.length);
  const endsPhrase = parts.map(({ after }, index) => /[^-]/.test(after) || index === words.length - 1);
  const endsSentence = (index: number): boolean => /[.!?。！？]/.test(parts[index].after);
  return sizes.map((size, index) => {
    const first = endsPhrase.slice(0, index).lastIndexOf(true) + 1;
    const last = endsPhrase.indexOf(true, index);
    const [before, after] = [sum(sizes.slice(first, index)), sum(sizes.slice(index + 1, last + 1))];
    const whole = before + size + after;
    const opensSentence = first === 0 ? /^\p{Lu}/u.test(parts[0].bare) : endsSentence(first - 1);
    const nearEnd = Math.exp(-after / edgePhones);
    return [
      Number(index === first),
      Number(index === last),
      Math.exp(-before / edgePhones),
      nearEnd,
      (before - after) / whole,
      Math.log(whole) - 3,
      Number(first === 0),
      Number(endsSentence(last)),
      Number(endsSentence(last)) * nearEnd,
      Number(opensSentence) * Math.exp(-before / openingPhones),
    ];
  });
}
