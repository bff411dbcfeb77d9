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
  /^(item|sent|sentence|utt|trial|take|rep|block|cond|condition|session|list|tone|question|statement|declarative|rise|fall|focus|broad|narrow|neutral|train|test|dev|audio|wav|sound|recording|emotion|ang(er|ry)|happ(y|iness)|sad(ness)?|fear(ful)?|disgust(ed)?|bored(om)?|calm|surprised?)s?[_-]?\d*$/i;
/** A pattern may miss some names, so that a stray file does not change the guess. */
const leastShareMatched = 0.7;
const deepestPart = 5;

/** A part of the names or folders that may be the speaker. */
export interface NamePart {
  pattern: string;
  /**
   * How much it looks like one: a `code` such as F12 plainly does, and a `group` sorts the files as speakers would.
   * Any other part is only `possible`.
   */
  look: 'code' | 'group' | 'possible';
}

/** The parts that differ between the files, or are a code. */
export function nameParts(files: readonly string[]): NamePart[] {
  const candidates = candidatesIn(files);
  // In "anna_s1", s1 may as well count her sentences or sessions.
  const hasOneName = candidates.some(
    ({ distinct }) => distinct.length === 1 && /^\p{L}{3,}$/u.test(distinct[0]),
  );
  return candidates.flatMap((candidate): NamePart | [] => {
    const { pattern, values, distinct } = candidate;
    if (mostly(values, speakerCode) && !(hasOneName && mostly(values, /^s[_-]?\d/i)))
      return { pattern, look: 'code' };
    if (distinct.length === 1 || mostly(values, notASpeaker)) return [];
    return { pattern, look: sortsIntoSpeakers(candidate) ? 'group' : 'possible' };
  });
}

/** A pattern for the part that looks most like a speaker, if any does, for when the voices cannot be heard. */
export function guessSpeakerPattern(files: readonly string[]): string | undefined {
  const candidates = candidatesIn(files);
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

function candidatesIn(files: readonly string[]): Candidate[] {
  return patternsFor(files)
    .map(({ pattern, leastFilesEach }): Candidate => {
      const find = speakerFinder(pattern);
      const values = files.flatMap((file) => find(file) ?? []);
      return { pattern, leastFilesEach, values, distinct: [...new Set(values)] };
    })
    .filter(({ values }) => values.length > 0 && values.length >= leastShareMatched * files.length);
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
