import { groups, median, pairs } from 'd3-array';
import { InputError } from '../../../base/errors';
import type { Table } from '../../../formats/csv/table';
import { numberOrGap, type ImportedContour, type Layout } from './contour';
import { assertEachIsOne } from './run-together';
import { wordsOf } from './series';
import {
  clockOf,
  giveOwnExtent,
  giveSharedExtent,
  giveStretches,
  pauseSeconds,
  splitAtPauses,
} from './times';

const valueName = /^((pitch )?(hz|hertz)|(pitch )?(st|semitones?|erb)|pitch (z|z ?score|norm))$/;
const numberName = /^(step ?number|point|index|frame|sample|step)$/;
const timeName =
  /^((norm|normali[sz]ed|rel|relative|actual|frame) ?)?(t|times?|time ?stamp|time ?point|sec|seconds|ms|percent)( (s|sec|seconds|ms|norm|pct|percent))?$/;

/** A contour is the rows that agree in all of these. */
export interface KeyColumns {
  texts: number[];
  /** `start` and `end`, as far as the table has them. */
  times: number[];
  /** The user has said what tells contours apart. */
  isChosen: boolean;
}

/** -1 if no column's name says that it holds the pitch. */
export function findValueColumn(table: Table): number {
  const named = table.find('f0', 'f0_hz', 'f0 (hz)', 'pitch', 'hz', 'semitones', 'st');
  const column = named >= 0 ? named : findByWords(table, valueName);
  return column >= 0 ? column : table.find('value');
}

function findByWords(table: Table, pattern: RegExp): number {
  return table.columns.findIndex((name) => pattern.test(wordsOf(name).join(' ')));
}

/** A table with one row for each point. */
export function readLong(
  table: Table,
  rows: readonly number[],
  keys: KeyColumns,
  valueColumn: number,
): Layout {
  const keyOf = (row: number): string =>
    [
      ...keys.texts.map((column) => table.cell(row, column).trim().normalize()),
      ...keys.times.map((column) => numberOrGap(table, row, column)),
    ].join('\0');
  const members = groups(rows, keyOf).map(([, group]) => group);
  if (members.length === rows.length) {
    throw new InputError(
      `${table.data.name} has one point for each file and stretch, and a contour needs several.`,
    );
  }

  const timeColumn = findByWords(table, timeName);
  const numberColumn =
    ['stepnumber', 'point'].map((name) => table.find(name)).find((column) => column >= 0) ??
    findByWords(table, numberName);
  // A number that is missing shows exactly where a point was left out, unless the rows were numbered afterwards.
  const byNumber =
    numberColumn >= 0 &&
    (timeColumn < 0 || members.every((group) => isLinear(table, group, numberColumn, timeColumn)));
  const orderColumn = byNumber ? numberColumn : timeColumn;
  const usedColumns = [valueColumn, numberColumn, timeColumn];
  const whole = members.map((group) => readContour(table, group, orderColumn, valueColumn));
  assertEachIsOne(table, whole, {
    orderColumn,
    usedColumns,
    isChosen: keys.isChosen || keys.times.length > 0,
  });

  const secondsOf = clockOf(table, whole, timeColumn);
  const maySplit = secondsOf && !keys.isChosen && keys.times.length === 0;
  const contours = maySplit ? whole.flatMap((contour) => splitAtPauses(contour, secondsOf)) : whole;
  const notes =
    contours.length > whole.length
      ? [
          `Some recordings have no points for ${pauseSeconds} s or more. Each stretch between such pauses is a contour.`,
        ]
      : [];
  if (secondsOf && keys.times.length === 0) giveStretches(table, contours, keys.texts[0], secondsOf);
  if (
    orderColumn >= 0 &&
    !giveSharedExtent(contours, secondsOf !== undefined) &&
    secondsOf &&
    keys.times.length === 2
  )
    for (const contour of contours) giveOwnExtent(table, contour, keys.times, secondsOf);
  return {
    kind: 'long',
    contours,
    pitchName: table.columns[valueColumn],
    usedColumns,
    absentIsGap: true,
    notes,
  };
}

function readContour(
  table: Table,
  group: number[],
  orderColumn: number,
  valueColumn: number,
): ImportedContour {
  const points = group
    .map((row, index) => ({ row, place: orderColumn < 0 ? index : orderOf(table, row, orderColumn) }))
    .sort((a, b) => a.place - b.place);
  return {
    rows: points.map(({ row }) => row),
    places: points.map(({ place }) => place),
    values: points.map(({ row }) => numberOrGap(table, row, valueColumn)),
  };
}

function orderOf(table: Table, row: number, column: number): number {
  const order = numberOrGap(table, row, column);
  if (Number.isNaN(order))
    throw new InputError(`${table.place(row)}: the ${table.columns[column]} cell has no number.`);
  return order;
}

/** Whether each step of the number takes the same time. Times that cannot be read leave the number to decide. */
function isLinear(table: Table, rows: number[], numberColumn: number, timeColumn: number): boolean {
  const rates = pairs(
    rows.toSorted((a, b) => table.number(a, numberColumn) - table.number(b, numberColumn)),
    (a, b) =>
      (table.number(b, timeColumn) - table.number(a, timeColumn)) /
      (table.number(b, numberColumn) - table.number(a, numberColumn)),
  );
  const usual = median(rates) ?? NaN;
  return usual === 0 || !rates.some((rate) => Math.abs(rate - usual) > 0.55 * Math.abs(usual));
}
