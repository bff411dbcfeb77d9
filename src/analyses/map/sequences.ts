import { mean, mode, range } from 'd3-array';
import type { Corpus } from '../../corpus/table/corpus';
import { matrixRow } from '../../numeric/matrix';
import { raggedFrom, raggedLength, raggedRow, selectLists, type Ragged } from '../../numeric/ragged';
import type { Sequences } from '../../reduce/autoencoder/rvae';
import { totalVariance } from '../../reduce/features/blocks';
import { durationWeight, logDurations, type FeatureSettings, type RowFeatures } from './features';

const chunkValues = 5;
/** More values than this to a duration are a whole contour, not a nucleus. */
const mostNucleusValues = 12;

/** The rows at their own lengths, as the recurrent autoencoder reads them: a nucleus, or else a chunk, a step. */
export function sequencesOf(
  corpus: Corpus,
  settings: FeatureSettings,
  { rows, points }: RowFeatures,
): Sequences {
  if (settings.features === 'columns') {
    return {
      lists: raggedFrom(range(points.rows).map((row) => matrixRow(points, row))),
      stepValues: chunkValues,
    };
  }
  const lists = selectLists(
    settings.features === 'raw' ? corpus.contours.written : corpus.contours.semitones,
    rows,
  );
  if (settings.features === 'shape') rows.forEach((_, index) => removeLevel(raggedRow(lists, index)));
  const sequences = { lists, stepValues: valuesPerNucleus(corpus, rows) ?? chunkValues };
  return settings.durations ? withDurations(sequences, logDurations(corpus, rows)) : sequences;
}

function removeLevel(contour: Float32Array): void {
  const level = mean(contour) ?? 0;
  contour.forEach((value, at) => (contour[at] = value - level));
}

function valuesPerNucleus(corpus: Corpus, rows: Uint32Array): number | undefined {
  const durations = corpus.durations();
  if (!durations) return undefined;
  const usual = mode(
    Array.from(rows, (row) => raggedLength(corpus.contours.written, row) / raggedLength(durations, row)),
  );
  return Number.isInteger(usual) && usual <= mostNucleusValues ? usual : undefined;
}

/** Ends each step with the duration of the part of the row that it lies in, scaled to count beside the pitch. */
function withDurations({ lists, stepValues }: Sequences, durations: Ragged): Sequences {
  const varianceOf = (ragged: Ragged): number => {
    const data = ragged.values.filter(Number.isFinite);
    return totalVariance({ rows: data.length, columns: 1, data }) || 1;
  };
  const scale = Math.sqrt((durationWeight * stepValues * varianceOf(lists)) / varianceOf(durations));
  const joined = range(lists.offsets.length - 1).map((row) => {
    const [values, own] = [raggedRow(lists, row), raggedRow(durations, row)];
    const steps = Math.ceil(values.length / stepValues);
    return range(steps).flatMap((step) => [
      ...range(stepValues).map((at) => values[step * stepValues + at] ?? NaN),
      scale * own[Math.floor((step * own.length) / steps)],
    ]);
  });
  return { lists: raggedFrom(joined), stepValues: stepValues + 1 };
}
