import { pairs } from 'd3-array';
import { optionError } from '../../../base/options';
import type { Table } from '../../../formats/csv/table';
import { numberOrGap, type Layout } from './contour';
import { importOptions } from './options';
import { findSeries, hasRepeats, wordsOf, type Series } from './series';

const pitchWord = /\b(pitch|st|semitones?|erb)\b|^(hz|hertz)$/;
const timeWord = /\b(times?|sec|seconds)\b/;
/** What R, pandas and people call columns that need no name because they are the data. */
const plainStem =
  /^(x|v|p|t|z|pt|point|time ?point|step|sample|frame|val|value|col|column|)( (ms|s|pct|percent))?$/;

/**
 * The series of columns that plainly holds the pitch. Undefined if there is none, and an error if the names
 * leave a choice. Beside one column of pitch, only a series that is named for pitch counts.
 */
export function findPointSeries(table: Table, hasValueColumn: boolean): Series | undefined {
  const all = findSeries(table.columns);
  const ofPitch = all.filter(({ stem }) => pitchWord.test(stem) && !timeWord.test(stem));
  const namesPitch = table.columns.some((name) => /^pitch\b/.test(wordsOf(name).join(' ')));
  const plain = all.filter(
    ({ stem, columns }) => plainStem.test(stem) && (columns.length > 5 || !namesPitch),
  );
  const candidates = (ofPitch.length > 0 ? ofPitch : plain).filter(
    ({ columns }) => !hasValueColumn || columns.length > 5,
  );
  if (candidates.length === 0) return undefined;
  if (candidates.length === 1 && !hasRepeats(candidates[0])) return candidates[0];
  const choices = candidates.map((series) => describeSeries(table, series)).join(' or ');
  throw optionError(
    (name) =>
      `${table.place(-1)}: it is not plain which columns hold the pitch, and in which order: ${choices}. Name them with ${name(importOptions.pointColumns)}.`,
  );
}

/** One name stands for its whole series. Several are evenly spaced, unless their numbers say otherwise. */
export function namedPointSeries(table: Table, names: readonly string[]): Series {
  const columns = names.map((name) => table.require(name));
  const own = findSeries(table.columns).find((series) =>
    columns.every((column) => series.columns.includes(column)),
  );
  if (own && columns.length === 1 && !hasRepeats(own)) return own;
  if (columns.length < 2) {
    throw optionError(
      (name) =>
        `"${names[0]}" starts no numbered series. Name all the columns in ${name(importOptions.pointColumns)}.`,
    );
  }
  const numbered = {
    stem: '',
    columns,
    places: columns.map((column) => own?.places[own.columns.indexOf(column)] ?? NaN),
  };
  return hasRepeats(numbered) ? { ...numbered, places: [...columns.keys()] } : numbered;
}

function describeSeries(table: Table, { columns }: Series): string {
  return `${table.columns[columns[0]]} to ${table.columns[columns[columns.length - 1]]}`;
}

/** A table with one column for each point. An empty cell is a gap, at the end of a row too. */
export function readWide(table: Table, rows: readonly number[], series: Series): Layout {
  const times = findSeries(table.columns).find(
    ({ stem, places, columns }) =>
      (timeWord.test(stem) || stem === 't') &&
      columns[0] !== series.columns[0] &&
      places.join() === series.places.join(),
  );
  const contours = rows.map((row) => {
    const own = times?.columns.map((column) => numberOrGap(table, row, column));
    return {
      rows: [row],
      values: series.columns.map((column) => numberOrGap(table, row, column)),
      places: own && pairs(own).every(([a, b]) => a < b) ? own : series.places,
    };
  });
  return {
    kind: 'wide',
    contours,
    pitchName: table.columns[series.columns[0]].replace(/(?<!f)\d+/gi, ' '),
    usedColumns: series.columns,
    absentIsGap: false,
    notes: [],
  };
}
