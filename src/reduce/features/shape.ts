// Features under which like tunes lie near each other. No label has any part in them.
import { median, range, rollup, sum } from 'd3-array';
import { readListColumn, rowsWithContour } from '../../corpus/contours/contours';
import type { Corpus } from '../../corpus/table/corpus';
import { speakerColumn, speakerColumnsAmong } from '../../corpus/table/speaker-column';
import { belowPeak, pacedByLoudness } from '../../learn/contour/features';
import { pointCount } from '../../learn/contour/outline';
import { dot } from '../../numeric/dot';
import { createMatrix, matrixRow, type Matrix } from '../../numeric/matrix';
import { raggedCount, raggedRow, selectLists, type Ragged } from '../../numeric/ragged';
import { fillGaps, stretchTo } from '../../numeric/series';
import { joinBlocks, limitOutliers, totalVariance, weigh } from './blocks';

/** The first columns are the contour itself, in semitones about its mean. */
export const outlineLength = pointCount;

/** The variance that each description gets, for each unit of the outline's. */
const weights = { ending: 2, slopes: 1, movements: 1, loudness: 0.7 };
/** In units of the usual spread of a contour: differences much beyond these count no further. */
const [largeInterval, steepSlope] = [1, 0.65];
const fewestRowsForRange = 5;
const windowCount = 8;
const halfCount = pointCount / 2;

/** Overlapping Gaussian windows, which forgive small shifts in timing. */
const windows = range(windowCount).map((window) => {
  const centre = ((window + 0.5) * pointCount) / windowCount - 0.5;
  const bell = Float32Array.from(range(pointCount), (at) => Math.exp(-((at - centre) ** 2) / 8));
  return bell.map((weight) => weight / sum(bell));
});

export interface Shapes {
  /** The rows that have a contour. */
  rows: Uint32Array;
  /** A row of features for each of them. */
  points: Matrix;
}

/** From `f0`, and from `speaker` and `intensity` if the corpus has them. */
export function shapeFeatures(corpus: Corpus): Shapes {
  const rows = rowsWithContour(corpus.contours);
  const speakers = corpus.texts(speakerColumnsAmong(corpus.table.columns).at(0) ?? speakerColumn);
  const intensities = readListColumn(corpus.table, corpus.table.find('intensity')).lists;
  const usable = (lists: Ragged): Ragged =>
    rows.length < corpus.rowCount ? selectLists(lists, rows) : lists;
  const points = describeShapes(
    usable(corpus.contours.semitones),
    Array.from(rows, (row) => speakers[row].trim()),
    usable(intensities),
  );
  return { rows, points };
}

function describeShapes(semitones: Ragged, speakers: readonly string[], intensities: Ragged): Matrix {
  const rows = raggedCount(semitones);
  const { outlines, usualSpread } = evenOutlines(semitones, speakers);
  const [ending, slopes] = [createMatrix(rows, halfCount - 1), createMatrix(rows, halfCount - 1)];
  const [movements, loudness] = [createMatrix(rows, 2 * windowCount), createMatrix(rows, windowCount)];
  const scaled = new Float32Array(pointCount);
  for (let row = 0; row < rows; row++) {
    let tune: Float32Array = scaled;
    for (let at = 0; at < pointCount; at++) scaled[at] = outlines.data[row * pointCount + at] / usualSpread;
    const decibels = raggedRow(intensities, row);
    if (decibels.length > 1 && decibels.some(Number.isFinite)) {
      const levels = belowPeak(stretchTo(fillGaps(decibels), pointCount));
      tune = pacedByLoudness(tune, levels);
      removeMean(levels);
      windows.forEach((window, index) => (loudness.data[row * windowCount + index] = dot(window, levels)));
    } else loudness.data.fill(NaN, row * windowCount, (row + 1) * windowCount);
    describeEnding(tune, matrixRow(ending, row), matrixRow(slopes, row));
    describeMovements(tune, matrixRow(movements, row));
  }
  const variance = totalVariance(outlines);
  return joinBlocks([
    outlines,
    weigh(ending, weights.ending * variance),
    weigh(slopes, weights.slopes * variance),
    weigh(movements, weights.movements * variance),
    weigh(limitOutliers(loudness), weights.loudness * variance),
  ]);
}

/** The contours at one length, without their level, and with each speaker's range scaled to the corpus's. */
function evenOutlines(
  semitones: Ragged,
  speakers: readonly string[],
): { outlines: Matrix; usualSpread: number } {
  const outlines = createMatrix(raggedCount(semitones), pointCount);
  const spreads = range(outlines.rows).map((row) => {
    const outline = matrixRow(outlines, row);
    outline.set(stretchTo(fillGaps(raggedRow(semitones, row)), pointCount));
    removeMean(outline);
    return Math.sqrt(dot(outline, outline) / pointCount);
  });
  const usualSpread = median(spreads.filter((spread) => spread > 0)) ?? 1;
  const speakerSpreads = rollup(
    spreads,
    (own) => (own.length >= fewestRowsForRange && median(own)) || usualSpread,
    (_, row) => speakers[row],
  );
  for (let row = 0; row < outlines.rows; row++) {
    // A speaker who only ever gives level tunes has no narrow range, so the correction is bounded.
    const scale = Math.min(
      Math.max(usualSpread / (speakerSpreads.get(speakers[row]) ?? usualSpread), 0.5),
      2,
    );
    for (let at = row * pointCount; at < (row + 1) * pointCount; at++) outlines.data[at] *= scale;
  }
  return { outlines: limitOutliers(outlines), usualSpread };
}

/** Tunes differ most in how they end: each part's height above the end, and slopes that count more towards it. */
function describeEnding(tune: Float32Array, heights: Float32Array, slopes: Float32Array): void {
  const heightOf = (pair: number): number => (tune[2 * pair] + tune[2 * pair + 1]) / 2;
  for (let pair = 0; pair < halfCount - 1; pair++) {
    const lateness = (pair + 1) / halfCount;
    heights[pair] = Math.tanh((heightOf(pair) - heightOf(halfCount - 1)) / largeInterval);
    slopes[pair] = Math.tanh((heightOf(pair + 1) - heightOf(pair)) / steepSlope) * lateness * lateness;
  }
}

/** How much the tune rises, and how much it falls, in each window. The root keeps small movements in view. */
function describeMovements(tune: Float32Array, out: Float32Array): void {
  for (let at = 1; at < pointCount; at++) {
    const step = tune[at] - tune[at - 1];
    const size = Math.min(Math.abs(step), steepSlope);
    const side = step > 0 ? 0 : 1;
    for (let index = 0; index < windowCount; index++) out[2 * index + side] += windows[index][at] * size;
  }
  for (let at = 0; at < out.length; at++) out[at] = Math.sqrt(out[at]);
}

function removeMean(values: Float32Array): void {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  for (let at = 0; at < values.length; at++) values[at] -= total / values.length;
}
