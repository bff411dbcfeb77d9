import { range } from 'd3-array';
import { readListColumn } from '../../corpus/contours/contours';
import type { Corpus } from '../../corpus/table/corpus';
import { createMatrix, matrixRow, type Matrix } from '../../numeric/matrix';
import { raggedRow } from '../../numeric/ragged';
import { fillGaps, stretchTo, valueAt } from '../../numeric/series';
import { loudnessFeatureCount, Outliner, pointCount, tuneFeatureCount } from './outline';

const timingFeatureCount = 4;
export const contourFeatureCount = timingFeatureCount + 2 * tuneFeatureCount + loudnessFeatureCount;

/** Below this, under the row's peak, all is equally quiet. */
const quietestDecibels = -30;
const decibelsPerUnit = 3;

/**
 * What the contour model knows of each of these rows: its `f0`, and its `dur` and `intensity` if the corpus
 * has them. No other column is looked at, since names and notes often give the label away. What a row
 * lacks is NaN.
 */
export function contourFeatures(corpus: Corpus, rows: ArrayLike<number> = range(corpus.rowCount)): Matrix {
  const { semitones } = corpus.contours;
  const durations = corpus.durations();
  const intensities = readListColumn(corpus.table, corpus.table.find('intensity')).lists;
  const features = createMatrix(rows.length, contourFeatureCount);
  features.data.fill(NaN);
  const outliner = new Outliner();

  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const contour = raggedRow(semitones, row);
    if (contour.every(Number.isNaN)) continue;
    const out = matrixRow(features, index);
    out.set(timing(contour, durations && raggedRow(durations, row)));
    outliner.writeTo(out, timingFeatureCount);
    const tune = stretchTo(fillGaps(contour), pointCount);
    outliner.describeTune(tune);

    const decibels = raggedRow(intensities, row);
    if (decibels.length < 2 || decibels.every(Number.isNaN)) continue;
    const levels = belowPeak(stretchTo(fillGaps(decibels), pointCount));
    outliner.describeTune(pacedByLoudness(tune, levels));
    outliner.describeLoudness(levels.map((level) => level / decibelsPerUnit));
  }
  return features;
}

function timing(contour: Float32Array, seconds: Float32Array = new Float32Array()): number[] {
  const total = seconds.reduce((sum, value) => sum + value, 0);
  const gaps = contour.reduce((count, value) => count + Number(Number.isNaN(value)), 0);
  const logTotal = total > 0 ? Math.log(total) : NaN;
  return [logTotal, seconds[seconds.length - 1] / total, Math.log(contour.length), gaps / contour.length];
}

export function belowPeak(decibels: Float32Array): Float32Array {
  const peak = decibels.reduce((highest, value) => Math.max(highest, value));
  return decibels.map((value) => Math.max(value - peak, quietestDecibels));
}

/** The tune on a clock that runs faster where the sound is louder: vowels fill it, and consonants shrink. */
export function pacedByLoudness(tune: Float32Array, levels: Float32Array): Float32Array {
  const clock = new Float32Array(pointCount);
  for (let at = 1; at < pointCount; at++) {
    clock[at] = clock[at - 1] + Math.exp((Math.LN10 * (levels[at - 1] + levels[at])) / 40);
  }
  let before = 0;
  return tune.map((_, point) => {
    const time = (clock[pointCount - 1] * point) / (pointCount - 1);
    while (before < pointCount - 2 && clock[before + 1] < time) before++;
    return valueAt(tune, before + (time - clock[before]) / (clock[before + 1] - clock[before]));
  });
}
