// What a column is for, told by its name alone, so that two versions of a corpus never disagree about it.
import { foldName } from '../../formats/fold-name';

const contourParts = /^(f0s?|durs?|intensity|f0_(ref|edits|check|creak))$/;
const measures =
  /^(start|end|creak|snr|surprise|peak_(start|end)|log_likelihood|(arousal|location|painte|pause|embedding)(_.+)?|(f0|dur)_predicted)$/;
const names = /^(file|speaker|word|syllable|interval)$/;

/** The contour, and the cells without which it cannot be read or sampled again. */
export function isContourPart(column: string): boolean {
  return contourParts.test(foldName(column));
}

/** One of the columns that Tunemap fills with numbers or lists of numbers. */
export function isMeasure(column: string): boolean {
  return isContourPart(column) || measures.test(foldName(column));
}

/** Any text may be the name of a file, a speaker or a word. */
export function holdsNames(column: string): boolean {
  return names.test(foldName(column));
}
