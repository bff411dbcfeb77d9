import { ascending, pairs } from 'd3-array';
import { optionError } from '../../../base/options';
import type { Table } from '../../../formats/csv/table';
import type { ImportedContour } from './contour';
import { importOptions } from './options';

/** Asks where the rows that would become one contour may be several. */
export function assertEachIsOne(
  table: Table,
  contours: ImportedContour[],
  { orderColumn, usedColumns, isChosen }: { orderColumn: number; usedColumns: number[]; isChosen: boolean },
): void {
  const dividers = (): string[] =>
    table.columns.filter(
      (name, column) => name !== '' && !usedColumns.includes(column) && divides(table, contours, column),
    );
  for (const contour of contours) {
    const [earlier, later] = repeatIn(contour) ?? [];
    if (earlier === undefined || later === undefined) continue;
    const hint = dividers()
      .slice(0, 1)
      .map((name) => `, such as "${name}"`)
      .join('');
    throw optionError(
      (name) =>
        `${table.place(later)} repeats the ${table.columns[orderColumn]} of line ${table.line(earlier)}, or goes back before it. ` +
        `If they belong to different contours, name the columns that tell contours apart with ${name(importOptions.by)}${hint}.`,
    );
  }
  const names = isChosen ? [] : dividers();
  const resumed = isChosen || orderColumn >= 0 ? undefined : contours.map(resumedRow).find(Boolean);
  if (names.length === 0 && resumed === undefined) return;
  const reason =
    resumed === undefined || names.length > 0
      ? `these columns change within one: ${names.join(', ')}`
      : `line ${table.line(resumed)} returns to one after the rows of another`;
  throw optionError(
    (name) =>
      `${table.data.name} may hold several contours for a recording, since ${reason}. ` +
      `Name the columns that tell contours apart with ${name(importOptions.by)}. For one contour a recording, name the column of recordings there.`,
  );
}

/** The start of a second block of rows. Recordings that take turns row by row have no blocks. */
function resumedRow({ rows }: ImportedContour): number | undefined {
  return rows.find((row, at) => rows[at - 2] === rows[at - 1] - 1 && row > rows[at - 1] + 2);
}

/** Two rows at one place, or the place where a second pass over the same stretch of time begins. */
function repeatIn({ rows, places }: ImportedContour): [number, number] | undefined {
  const same = places.findIndex((place, at) => place === places[at + 1]);
  if (same >= 0) return [rows[same], rows[same + 1]];
  // Sorted, two passes take turns. Whole numbers may do so because they were sorted as text.
  const turns = pairs(rows).filter(([a, b]) => a > b).length;
  const placeOf = new Map(rows.map((row, at) => [row, places[at]]));
  const falls = pairs(rows.toSorted(ascending)).filter(
    ([a, b]) => (placeOf.get(a) ?? 0) > (placeOf.get(b) ?? 0),
  );
  const isInPasses = falls.length > 0 && falls.length <= rows.length / 3 - 1 && turns > falls.length;
  return isInPasses && !places.every(Number.isInteger) ? falls[0] : undefined;
}

/** Whether the column cuts contours into blocks of rows, as a word or a take does and a measurement does not. */
function divides(table: Table, contours: ImportedContour[], column: number): boolean {
  let isCut = false;
  let [rowCount, blockCount] = [0, 0];
  for (const { rows } of contours) {
    const cells = rows.toSorted(ascending).map((row) => table.cell(row, column).trim());
    const blocks = cells.filter((cell, at) => cell !== cells[at - 1]);
    if (blocks.length === 1 || blocks.every((cell) => /^(0|1|true|false|yes|no|na|)$/i.test(cell))) continue;
    const isNumeric = rows.every((row) => !Number.isNaN(table.number(row, column)));
    const hasLoneCell = cells.some((cell, at) => cell !== cells[at - 1] && cell !== cells[at + 1]);
    if (isNumeric && (hasLoneCell || new Set(blocks).size < blocks.length)) return false;
    isCut = true;
    rowCount += cells.length;
    blockCount += blocks.length;
  }
  return isCut && rowCount >= 2 * blockCount;
}
