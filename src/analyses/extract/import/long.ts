import { ascending, groups, max } from 'd3-array';
import { InputError } from '../../../base/errors';
import { optionError } from '../../../base/options';
import type { Table } from '../../../formats/csv/table';
import { numberOrGap, type ImportedContour, type Layout } from './contour';
import { importOptions } from './options';

export const valueColumnNames = ['f0', 'f0_hz', 'f0 (hz)', 'pitch', 'hz', 'semitones', 'st', 'value'];
/** Numbers come before times, because a missing number shows where a point was left out. */
const orderColumnNames = ['stepnumber', 'point', 'index', 'frame', 'sample', 'step', 'time', 'time_s', 't'];

/** A contour is the rows that agree in all of these. */
export interface KeyColumns {
  texts: number[];
  times: number[];
}

/** A table with one row for each point. */
export function readLong(table: Table, { texts, times }: KeyColumns, valueColumn: number): Layout {
  const orderColumn = table.find(...orderColumnNames);
  const rows = Array.from({ length: table.rowCount }, (_, row) => row);
  const orders = rows.map((row) => (orderColumn < 0 ? row : orderOf(table, row, orderColumn)));
  const keyOf = (row: number): string =>
    [
      ...texts.map((column) => table.cell(row, column).trim().normalize()),
      ...times.map((column) => numberOrGap(table, row, column)),
    ].join('\0');
  const members = groups(rows, keyOf).map(([, group]) => group.sort((a, b) => orders[a] - orders[b]));
  if (members.length === table.rowCount) {
    throw new InputError(
      `${table.data.name} has one point for each file and stretch, and a contour needs several.`,
    );
  }
  const slots = orderColumn < 0 ? undefined : sharedSlots(orders, members);

  const contours = members.map((group): ImportedContour => {
    const values: number[] = [];
    group.forEach((row, index) => {
      if (index > 0 && orders[row] === orders[group[index - 1]]) {
        throw optionError(
          (name) =>
            `${table.place(row)} repeats the ${table.columns[orderColumn]} of line ${table.line(group[index - 1])}. ` +
            `If they belong to different contours, name the columns that tell them apart with ${name(importOptions.by)}.`,
        );
      }
      while (values.length < (slots?.get(orders[row]) ?? index)) values.push(NaN);
      values.push(numberOrGap(table, row, valueColumn));
    });
    return { rows: group, values };
  });
  return { kind: 'long', contours, usedColumns: [valueColumn, orderColumn] };
}

function orderOf(table: Table, row: number, column: number): number {
  const order = numberOrGap(table, row, column);
  if (Number.isNaN(order))
    throw new InputError(`${table.place(row)}: the ${table.columns[column]} cell has no number.`);
  return order;
}

/**
 * The place of each point, if all contours are numbered on one scale. A row that was filtered out then
 * leaves a gap, instead of pulling the later points forward.
 */
function sharedSlots(orders: number[], members: number[][]): Map<number, number> | undefined {
  const scale = [...new Set(orders)].sort(ascending);
  const longest = max(members, (group) => group.length) ?? 0;
  return scale.length <= 1.25 * longest ? new Map(scale.map((order, slot) => [order, slot])) : undefined;
}
