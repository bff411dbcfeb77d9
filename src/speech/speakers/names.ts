import { posix } from 'node:path';
import { greatest, groups } from 'd3-array';
import { speakerFinder, splitName } from '../../corpus/recordings/names';

interface Candidate {
  pattern: string;
  /** What the pattern finds in each name that it fits. */
  values: string[];
  distinct: string[];
  leastFilesEach: number;
}

const speakerCode = /^(s|sp|spkr?|speaker|p|pp|sub|subj|subject|participant|vp|f|m)[_-]?\d+[fm]?$/i;
/** Normalising by one of these would remove the very differences that the user is after. */
const notASpeaker =
  /^(item|sent|sentence|utt|trial|take|rep|block|cond|condition|session|list|tone|question|statement|declarative|rise|fall|focus|broad|narrow|neutral|train|test|dev|audio|wav|sound|recording)s?[_-]?\d*$/i;
/** A pattern may miss some names, so that a stray file does not change the guess. */
const leastShareMatched = 0.7;
const deepestPart = 5;

/** A pattern for the part of the names or folders that looks most like a speaker, if any does. */
export function guessSpeakerPattern(files: readonly string[]): string | undefined {
  const candidates = patternsFor(files)
    .map(({ pattern, leastFilesEach }): Candidate => {
      const find = speakerFinder(pattern);
      const values = files.flatMap((file) => find(file) ?? []);
      return { pattern, leastFilesEach, values, distinct: [...new Set(values)] };
    })
    .filter(({ values }) => values.length > 0 && values.length >= leastShareMatched * files.length);

  const coded = candidates.filter(({ values }) => mostly(values, speakerCode));
  if (coded.length > 0) return (coded.find(({ distinct }) => distinct.length > 1) ?? coded[0]).pattern;

  const first = candidates.find(sortsIntoSpeakers);
  if (!first || !countsFromOne(first)) return first?.pattern;
  // In "contour_1072_3", 1072 is the only speaker so far, and 3 counts items.
  const constant = candidates
    .slice(0, candidates.indexOf(first))
    .findLast(({ distinct }) => distinct.length === 1 && /\d/.test(distinct[0]));
  return (constant ?? first).pattern;
}

export function candidatePatterns(files: readonly string[]): string[] {
  return patternsFor(files).map(({ pattern }) => pattern);
}

/** Folders from the outermost, the parts of the name from the left, then its leading letters or digits. */
function patternsFor(files: readonly string[]): Pick<Candidate, 'pattern' | 'leastFilesEach'>[] {
  const names = files.map((file) => posix.basename(splitName(file).stem));
  const used = ['_', ' ', '.', '-'].filter(
    (mark) => names.filter((name) => name.includes(mark)).length > names.length / 2,
  );
  const marks = used.join('');
  const separator = used.length === 1 && marks !== '.' ? marks : `[${marks}]`;
  const skip = (part: string, count: number): string =>
    count < 3 ? part.repeat(count) : `(?:${part}){${count}}`;
  const depths = Array.from({ length: deepestPart }, (_, depth) => depth);
  const partCounts = groups(names, (name) => name.split(new RegExp(separator)).length);
  const [partCount = 0] = greatest(partCounts, ([, { length }]) => length) ?? [];
  const part = `[^${marks}]+`;
  return [
    ...depths.map((depth) => `^${skip('[^/]+/', depth)}([^/]+)/`),
    ...(used.length > 0 ? depths.slice(0, partCount) : []).map(
      (depth) => `^${skip(part + separator, depth)}(${part})${depth < partCount - 1 ? separator : '$'}`,
    ),
  ]
    .map((pattern) => ({ pattern, leastFilesEach: 2 }))
    .concat(
      ['^([A-Za-z]+)\\d', '^(\\d+)[A-Za-z]', '^([A-Za-z]+\\d+)[A-Za-z]'].map((pattern) => ({
        pattern,
        leastFilesEach: 8,
      })),
    );
}

function sortsIntoSpeakers(candidate: Candidate): boolean {
  const { pattern, values, distinct, leastFilesEach } = candidate;
  // A small number at the very end counts takes, items or tones.
  if (pattern.endsWith('$') && countsFromOne(candidate)) return false;
  const filesEach = values.length / distinct.length;
  // Very many small groups are items: "ma_1" to "ma_4", for every syllable of a language.
  return (
    distinct.length > 1 &&
    filesEach >= Math.max(leastFilesEach, distinct.length / 10) &&
    !mostly(values, notASpeaker)
  );
}

function countsFromOne({ distinct }: Candidate): boolean {
  return distinct.every((value) => /^\d+$/.test(value) && Number(value) <= Math.max(9, 2 * distinct.length));
}

function mostly(values: string[], pattern: RegExp): boolean {
  return values.filter((value) => pattern.test(value)).length >= values.length / 2;
}
