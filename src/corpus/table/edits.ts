import { max, range } from 'd3-array';
import { InputError } from '../../base/errors';
import { lineEndAt } from '../../formats/csv/lines';
import type { Table } from '../../formats/csv/table';
import { quoteCell } from '../../formats/csv/write';
import { spliceText, spliceToBytes, type Splice } from '../../formats/splice';
import { encodeText } from '../../formats/text';

export interface CellEdit {
  /** Row -1 is the header: an edit there renames the column. */
  row: number;
  /** A column that the table lacks is added at the end. */
  column: string;
  value: string;
}

/** A name or, for a column with none of its own, an index. */
export type ColumnReference = string | number;

export interface NewRow {
  values: Readonly<Record<string, string>> | Map<ColumnReference, string>;
  /** By default a row goes last; -1 puts it first. */
  after?: number;
}

export interface TableEdits {
  /** Of two edits to one cell, the later counts. */
  cells?: Iterable<{ row: number; column: ColumnReference; value: string }>;
  /** Added at the end, unless the table has them. */
  addColumns?: readonly string[];
  addRows?: readonly NewRow[];
  removeRows?: Iterable<number>;
}

type RowValues = ReadonlyMap<number, string>;

/** The file with these edits spliced in. Every other byte stays as it is. */
export function applyEdits(table: Table, edits: TableEdits): Uint8Array {
  const { addRows = [] } = edits;
  const removed = new Set(edits.removeRows);
  const columns = new ColumnIndex(table);
  edits.addColumns?.forEach((name) => columns.indexOf(name));

  const changes = new Map<number, Map<number, string>>();
  for (const { row, column, value } of edits.cells ?? []) {
    assertEditable(table, { row, value });
    changes.set(row, (changes.get(row) ?? new Map<number, string>()).set(columns.indexOf(column), value));
  }
  const newRows = addRows.map(({ values }) => {
    const entries = values instanceof Map ? [...values] : Object.entries(values);
    return new Map(entries.map(([column, value]) => [columns.indexOf(column), encodable(table, value)]));
  });

  const widens = columns.added.length > 0;
  if (widens) assertStillOverlong(table, columns.count, removed);
  const splices = (widens ? range(table.rowCount) : [...changes.keys()])
    .filter((row) => row >= 0 && !removed.has(row) && !table.data.overlongRows.has(row))
    .flatMap((row) => rowSplices(table, row, changes.get(row) ?? new Map(), widens ? columns.count : 0));

  const names = columns.added.map((name) => joiner(table) + formatCell(table, encodable(table, name)));
  splices.push(...headerSplices(table, changes.get(-1)), appended(table, -1, names.join('')));
  const lineEnd = lineEndAt(table.data.text, table.rowSpan(-1).end) || '\n';
  newRowTexts(table, newRows, columns.count).forEach((text, index) => {
    splices.push(appended(table, addRows[index].after ?? table.rowCount - 1, lineEnd + text));
  });
  for (const row of removed) {
    const { start, end } = table.rowSpan(row);
    splices.push({ start: start - (table.data.text.startsWith('\r\n', start - 2) ? 2 : 1), end, text: '' });
  }
  return spliceToBytes(table.data.text, splices, table.data.encoding);
}

/** The file without these columns. Rows with too many cells stay whole. */
export function removeColumns(table: Table, columns: readonly number[]): Uint8Array {
  const kept = range(-1, table.rowCount).filter((row) => !table.data.overlongRows.has(row));
  const splices = kept.map((row) => {
    const shift = Number(row < 0 && table.data.rowNames);
    const cells = range(table.width(row))
      .filter((cell) => !columns.includes(cell + shift))
      .map((cell) => table.written(row, cell));
    return { ...table.rowSpan(row), text: cells.join(joiner(table)) };
  });
  return spliceToBytes(table.data.text, splices, table.data.encoding);
}

/** The text of a row as it would be with these values, by column index. */
export function editedRowText(table: Table, row: number, values: RowValues): string {
  const { start } = table.rowSpan(row);
  const splices = rowSplices(table, row, values, 0).map((splice) => ({
    start: splice.start - start,
    end: splice.end - start,
    text: encodable(table, splice.text),
  }));
  return spliceText(table.rowText(row), splices);
}

/** Throws what `applyEdits` would, so that an editor can refuse an edit when it is made. */
export function assertEditable(table: Table, { row, value }: Omit<CellEdit, 'column'> | CellEdit): void {
  if (table.data.overlongRows.has(row)) throw overlongError(table, row);
  encodable(table, value);
}

export function overlongError(table: Table, row: number): InputError {
  return new InputError(
    `${table.place(row)} has more cells than the header. Mend it in a text editor first.`,
  );
}

/** A row with a stray separator would fit the wider header, and its cells would then be misread. */
function assertStillOverlong(table: Table, width: number, removed: Set<number>): void {
  for (const row of table.data.overlongRows) {
    const fits = range(width, table.width(row)).every((column) => table.cell(row, column).trim() === '');
    if (fits && !removed.has(row)) throw overlongError(table, row);
  }
}

class ColumnIndex {
  readonly added: string[] = [];
  private readonly known = new Map<string, number>();

  constructor(private readonly table: Table) {}

  get count(): number {
    return this.table.columns.length + this.added.length;
  }

  indexOf(column: ColumnReference): number {
    if (typeof column === 'number') return column;
    let index = this.known.get(column) ?? this.table.find(column);
    if (index < 0) index = this.table.columns.length + this.added.push(column) - 1;
    this.known.set(column, index);
    return index;
  }
}

/** Replaces the cells that the row has, and lengthens a short row to hold the others. */
function rowSplices(table: Table, row: number, values: RowValues, minimumWidth: number): Splice[] {
  const splices: Splice[] = [];
  let width = minimumWidth;
  for (const [column, value] of values) {
    if (value === table.cell(row, column)) continue;
    width = Math.max(width, column + 1);
    const span = table.span(row, column);
    if (span) splices.push({ ...span, text: formatCell(table, value, table.data.text[span.start] === '"') });
  }
  const tail = range(table.width(row), width).map(
    (column) => joiner(table) + formatCell(table, values.get(column) ?? ''),
  );
  return tail.length > 0 ? [...splices, appended(table, row, tail.join(''))] : splices;
}

function headerSplices(table: Table, names: RowValues = new Map()): Splice[] {
  const shift = Number(table.data.rowNames);
  return rowSplices(table, -1, new Map(Array.from(names, ([column, name]) => [column - shift, name])), 0);
}

function newRowTexts(table: Table, rows: RowValues[], width: number): string[] {
  const needsNames = table.data.rowNames && rows.length > 0;
  const lastName = needsNames ? (max(range(table.rowCount), (row) => table.number(row, 0)) ?? 0) : 0;
  return rows.map((values, index) =>
    range(width)
      .map((column) => (needsNames && column === 0 ? `${lastName + index + 1}` : values.get(column)))
      .map((value) => formatCell(table, value ?? ''))
      .join(joiner(table)),
  );
}

function appended(table: Table, row: number, text: string): Splice {
  const { end } = table.rowSpan(row);
  return { start: end, end, text };
}

function formatCell(table: Table, value: string, wasQuoted = false): string {
  // With a bare empty last column, R's row names could not be told from trailing separators.
  return quoteCell(value, table.data.separator, wasQuoted || (table.data.rowNames && value === ''));
}

function joiner(table: Table): string {
  return table.data.separator + (table.data.padded ? ' ' : '');
}

function encodable(table: Table, value: string): string {
  try {
    if (table.data.encoding === 'windows-1252') encodeText(value, table.data.encoding);
    return value;
  } catch {
    throw new InputError(
      `${table.data.name} is in Windows-1252, which cannot hold "${value}". Save the file as UTF-8 first.`,
    );
  }
}
