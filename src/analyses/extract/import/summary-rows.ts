import { mean, range, sum } from 'd3-array';
import type { Table } from '../../../formats/csv/table';

const summaryName =
  /^((grand|sub|overall) ?)?(totals?|sum|mean|average|median|sd|std|min|max|count|gesamt|summe|mittelwert|totaal|totale|moyenne)\s*:?$/i;
const subtotalName = /\S (Total|Average)$/;

/** The rows that a spreadsheet adds below the data or a group of it, such as "Total", and notes at the foot. */
export function findSummaryRows(table: Table, fileColumn: number): number[] {
  const rows = range(table.rowCount);
  const files = table.column(fileColumn).map((cell) => cell.trim());
  const titleOf = (row: number): string =>
    files[row] ||
    (range(table.width(row))
      .map((column) => table.cell(row, column).trim())
      .find(Boolean) ??
      '');
  const named = new Set(
    rows.filter((row) => summaryName.test(titleOf(row)) || subtotalName.test(titleOf(row))),
  );
  const filledCells = (row: number): number =>
    range(table.width(row)).filter((column) => table.cell(row, column).trim() !== '').length;
  const foot = rows.slice(rows.findLastIndex((row) => filledCells(row) > 1) + 1);
  const data = rows.slice(0, foot[0]).filter((row) => !named.has(row));

  // A word list may well have a recording called "mean" or "total", so the name alone is not enough.
  const summaries = [...named].filter((row) => {
    if (files[row] === '' || subtotalName.test(files[row])) return true;
    if (files[row - 1] === files[row] || files[row + 1] === files[row]) return false;
    const isLast = row > (data.at(-1) ?? Infinity);
    const standsOut =
      /^\p{Lu}/u.test(files[row]) && !data.every((other) => /^\p{Lu}\p{L}*$/u.test(files[other]));
    return (isLast && addsUp(table, row, data)) || (standsOut && (isLast || /total/i.test(files[row])));
  });
  return [...new Set([...summaries, ...foot])];
}

function addsUp(table: Table, row: number, data: readonly number[]): boolean {
  const filled = [...table.columns.keys()].filter((column) => !Number.isNaN(table.number(row, column)));
  return filled.every((column) => {
    const [value, above] = [table.number(row, column), data.map((other) => table.number(other, column))];
    return [sum(above), mean(above) ?? NaN].some(
      (result) => Math.abs(result - value) <= 0.005 * Math.abs(value),
    );
  });
}
