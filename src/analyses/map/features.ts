import { InputError } from '../../base/errors';
import { readListColumn, rowsWithContour } from '../../corpus/contours/contours';
import type { Corpus } from '../../corpus/table/corpus';
import { selectRows, type Matrix } from '../../numeric/matrix';
import { raggedFrom, raggedRow, selectLists, type Ragged } from '../../numeric/ragged';
import { joinBlocks, limitOutliers, totalVariance, weigh } from '../../reduce/features/blocks';
import { rawFeatures } from '../../reduce/features/raw';
import { outlineLength, shapeFeatures } from '../../reduce/features/shape';
import type { MapSettings } from './settings';

/** Durations get this much variance for each unit of the other features'. */
export const durationWeight = 0.5;

export type FeatureSettings = Pick<MapSettings, 'features' | 'durations' | 'columns'>;

export interface RowFeatures {
  /** The rows of the corpus that have features, in its order. */
  rows: Uint32Array;
  points: Matrix;
  /** How many of the first columns are a contour. */
  contourLength: number;
}

/** Finite features for those rows that are wanted and have something to map. */
export function featuresOf(
  corpus: Corpus,
  settings: FeatureSettings,
  isWanted: (row: number) => boolean,
): RowFeatures {
  const features =
    settings.features === 'columns'
      ? columnFeatures(corpus, settings.columns ?? [], isWanted)
      : contourFeatures(corpus, settings.features, isWanted);
  const { rows, points } = features;
  if (!settings.durations || rows.length === 0) return features;
  const durations = limitOutliers(rawFeatures(logDurations(corpus, rows)));
  return {
    ...features,
    points: joinBlocks([points, weigh(durations, durationWeight * (totalVariance(points) || 1))]),
  };
}

function contourFeatures(
  corpus: Corpus,
  features: 'shape' | 'raw',
  isWanted: (row: number) => boolean,
): RowFeatures {
  if (features === 'raw') {
    const rows = rowsWithContour(corpus.contours).filter(isWanted);
    const points = limitOutliers(rawFeatures(selectLists(corpus.contours.written, rows)));
    return { rows, points, contourLength: points.columns };
  }
  // A speaker's range is judged from all their rows, also when only some are mapped.
  const all = shapeFeatures(corpus);
  const wanted = [...all.rows.keys()].filter((index) => isWanted(all.rows[index]));
  const points = wanted.length < all.rows.length ? selectRows(all.points, wanted) : all.points;
  return { rows: all.rows.filter(isWanted), points, contourLength: outlineLength };
}

/** Every column counts alike, whether it holds one number or a long list. */
function columnFeatures(corpus: Corpus, names: string[], isWanted: (row: number) => boolean): RowFeatures {
  const columns = names.map((name) => numericColumn(corpus, name));
  const rows = Uint32Array.from(corpus.files.keys()).filter(
    (row) => isWanted(row) && columns.some((lists) => raggedRow(lists, row).some(Number.isFinite)),
  );
  return {
    rows,
    contourLength: 0,
    points: joinBlocks(
      columns.map((lists) => weigh(limitOutliers(rawFeatures(selectLists(lists, rows))), 1)),
    ),
  };
}

function numericColumn({ table, files }: Corpus, name: string): Ragged {
  const column = table.require(name);
  // Read as a list, the decimal comma of "1,5" would part two numbers.
  const numbers = files.map((_, row) => table.number(row, column));
  const { lists, problems } = readListColumn(table, column);
  if (problems.length > 0)
    throw new InputError(`${table.data.name}, line ${problems[0].line}: ${problems[0].message}`);
  if (lists.values.length === 0) throw new InputError(`The "${name}" column of ${table.data.name} is empty.`);
  return raggedFrom(numbers.map((number, row) => (Number.isNaN(number) ? raggedRow(lists, row) : [number])));
}

/** Those of the `dur` column, or else the length of each row's stretch. */
export function logDurations(corpus: Corpus, rows: Uint32Array): Ragged {
  const durations = corpus.durations();
  const lists = Array.from(rows, (row) => {
    const stretch = corpus.stretch(row);
    const listed = durations ? [...raggedRow(durations, row)] : [];
    const seconds = listed.length === 0 && stretch ? [stretch.endSeconds - stretch.startSeconds] : listed;
    return seconds.map((value) => (value > 0 ? Math.log(value) : NaN));
  });
  if (lists.some((list) => list.some(Number.isFinite))) return raggedFrom(lists);
  throw new InputError(
    `${corpus.path} has no durations. They come from a "dur" column, or from "start" and "end".`,
  );
}
