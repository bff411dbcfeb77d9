// Reads the accents and boundaries on a TextGrid's tiers as a label for each syllable.
import { bisector, greatest, range } from 'd3-array';
import { findTier, type Interval, type TextGrid } from '../../formats/praat/textgrid';
import { noTone, type LabelSettings, type ToneKind } from './settings';
import { shortestPauseSeconds, type PlacedSyllable } from './syllables';

export type Tones = Record<ToneKind, string[]>;

/** Nobody speaks this long without an accent or a boundary, so such a stretch is not labelled yet. */
const longestBareSeconds = 8;
/** How far outside a syllable its accent may be marked. */
const slackSeconds = 0.05;

export const isBoundary = (label: string): boolean => /%|[HL]-$/.test(label) && !label.includes('*');
export const isAccent = (label: string): boolean => label.includes('*') && !label.includes('%');
const byEnd = bisector(({ endSeconds }: Interval) => endSeconds);

export function readTones(
  grid: TextGrid,
  syllables: readonly PlacedSyllable[],
  { accents, boundaries, presets = [] }: LabelSettings,
  labelMap: ReadonlyMap<string, string>,
): Tones {
  const fold = (label: string): string => labelMap.get(label) ?? label;
  const accentMarks = marksOn(grid, accents).filter(({ label }) => !isBoundary(label));
  const boundaryMarks = marksOn(grid, boundaries).filter(
    ({ label }) => !isAccent(label) && !/^%[HL]/.test(label),
  );
  const accent = place(accentMarks, syllables, accentedSyllable, fold);
  // Angle brackets mark feet or timing, and are no part of a boundary tone.
  const boundary = place(
    boundaryMarks,
    syllables,
    finalSyllable,
    (label) => labelMap.get(label) ?? fold(label.replace(/[<>]/g, '')),
  );
  const tones = {
    accent,
    boundary: presets.includes('join-boundary') ? joinBare(boundary, accent) : boundary,
  };
  if (!presets.includes('no-downstep')) return tones;
  const level = (labels: string[]): string[] => labels.map((label) => label.replace(/!(?=H)/g, ''));
  return { accent: level(tones.accent), boundary: level(tones.boundary) };
}

/** A point is an interval without length. "H* L-L%" is two marks. */
function marksOn(grid: TextGrid, name: string | undefined): Interval[] {
  const tier = name === undefined ? undefined : findTier(grid, name);
  const marks =
    tier?.kind === 'points'
      ? tier.points.map(({ seconds, label }) => ({ startSeconds: seconds, endSeconds: seconds, label }))
      : (tier?.intervals ?? []);
  return marks.flatMap((mark) => {
    const text = mark.label.trim().normalize();
    const parts = text.split(/\s+/);
    const labels = parts.some(isAccent) && parts.some(isBoundary) ? parts : [text];
    return labels.filter((label) => !/^(|sil|sp)$/.test(label)).map((label) => ({ ...mark, label }));
  });
}

function place(
  marks: Interval[],
  syllables: readonly PlacedSyllable[],
  locate: (mark: Interval, syllables: readonly PlacedSyllable[]) => number | undefined,
  fold: (label: string) => string,
): string[] {
  const labels = syllables.map(() => '');
  for (const mark of marks) {
    const index = locate(mark, syllables);
    const label = fold(mark.label);
    // Of an accent's marks the first counts, and of "L-" and "L%" on one syllable, both.
    if (index === undefined || (label === '' && labels[index] !== '')) continue;
    if (labels[index] === '' || labels[index] === noTone) labels[index] = label || noTone;
    else if (labels[index].endsWith('-') && label.endsWith('%')) labels[index] += label;
  }
  return labels.some(Boolean) ? fillBareStretches(labels, syllables) : labels;
}

function fillBareStretches(labels: string[], syllables: readonly Interval[]): string[] {
  let first = 0;
  let seconds = 0;
  for (let index = 0; index <= labels.length; index++) {
    if (labels[index] === '') {
      seconds += syllables[index].endSeconds - syllables[index].startSeconds;
      continue;
    }
    if (seconds <= longestBareSeconds) labels.fill(noTone, first, index);
    [first, seconds] = [index + 1, 0];
  }
  return labels;
}

function accentedSyllable(mark: Interval, syllables: readonly PlacedSyllable[]): number | undefined {
  const overlap = (index: number): number =>
    Math.min(mark.endSeconds, syllables[index].endSeconds) -
    Math.max(mark.startSeconds, syllables[index].startSeconds);
  const last = Math.min(byEnd.right(syllables, mark.endSeconds), syllables.length - 1);
  const near = range(last, byEnd.left(syllables, mark.startSeconds - slackSeconds) - 1, -1);
  const nearest = greatest(
    near.filter((index) => overlap(index) > -slackSeconds),
    overlap,
  );
  if (nearest === undefined) return undefined;

  // An interval may span a word, and a point may stand at a peak that comes after the stressed syllable.
  const isPoint = mark.startSeconds === mark.endSeconds;
  const candidates = isPoint
    ? [nearest, nearest - 1].filter((index) => syllables[index]?.word === syllables[nearest].word)
    : near.filter(
        (index) => 2 * overlap(index) > syllables[index].endSeconds - syllables[index].startSeconds,
      );
  return candidates.find((index) => syllables[index].stress === 'primary') ?? nearest;
}

/** The syllable that ends nearest to the mark. None if the mark stands at the start of speech instead. */
function finalSyllable(
  { endSeconds: seconds }: Interval,
  syllables: readonly Interval[],
): number | undefined {
  const index = Math.min(byEnd.left(syllables, seconds), syllables.length - 1);
  const { startSeconds, endSeconds } = syllables[index];
  if (2 * seconds >= startSeconds + endSeconds) return index;
  if (index === 0) return undefined;
  const previousEnd = syllables[index - 1].endSeconds;
  const followsPause = startSeconds - previousEnd >= shortestPauseSeconds;
  return followsPause && 2 * seconds > previousEnd + startSeconds ? undefined : index - 1;
}

/** "%" after an accent whose last tone is H becomes "(H)%". */
function joinBare(boundaries: string[], accents: string[]): string[] {
  let lastTone: string | undefined;
  return boundaries.map((label, index) => {
    lastTone = accents[index].match(/[HL]/g)?.at(-1) ?? lastTone;
    const joined = label === '%' && lastTone ? `(${lastTone})%` : label;
    if (label.includes('%')) lastTone = undefined;
    return joined;
  });
}
