import { range } from 'd3-array';
import { InputError } from '../../../base/errors';
import { optionError, type Given } from '../../../base/options';
import type { ContourUnit } from '../../../corpus/contours/pitch-scale';
import { contourColumnNames } from '../../../corpus/table/corpus';
import { tableProblems } from '../../../formats/csv/read';
import type { Table } from '../../../formats/csv/table';
import type { CellValue } from '../../../formats/csv/write';
import { foldName } from '../../../formats/fold-name';
import { fileColumnNames } from '../../../corpus/keys/file-column';
import { numberOrGap, type ImportedContour, type Layout } from './contour';
import { findValueColumn, readLong, type KeyColumns } from './long';
import { importOptions } from './options';
import { findSummaryRows } from './summary-rows';
import { contourValues } from './values';
import { findPointSeries, namedPointSeries, readWide } from './wide';

export type ImportOptions = Omit<Given<typeof importOptions>, 'out'>;

export interface ImportReport {
  layout: Layout['kind'];
  rowCount: number;
  unit: ContourUnit;
  /** What the user should know about the result, a sentence each. */
  notes: string[];
}

const mostNamed = 12;

/** The cells of a corpus, from a table with one row, or one column, for each point. */
export function convertTable(
  table: Table,
  options: ImportOptions,
): { columns: string[]; rows: CellValue[][]; report: ImportReport } {
  const [problem] = tableProblems(table);
  if (problem) throw new InputError(`${table.data.name}, line ${problem.line}: ${problem.message}`);
  if (table.rowCount === 0) throw new InputError(`${table.data.name} has no rows.`);
  const fileColumn = options.fileColumn
    ? table.require(options.fileColumn)
    : table.require(...fileColumnNames);
  const timeColumns = [table.find('start'), table.find('end')].filter((column) => column >= 0);
  const summaries = new Set(findSummaryRows(table, fileColumn));
  const rows = range(table.rowCount).filter((row) => !summaries.has(row));
  const texts = [fileColumn, ...(options.by ?? []).map((name) => table.require(name))];
  const layout = readLayout(table, rows, { texts, times: timeColumns, isChosen: texts.length > 1 }, options);
  const { lists, unit, notes } = contourValues(table, layout, options);

  if (!lists.some((list) => list.some(Number.isFinite)))
    throw new InputError(`${table.data.name} has no pitch values${notes.length > 0 ? `. ${notes[0]}` : '.'}`);

  const taken = new Set([fileColumn, ...timeColumns, ...layout.usedColumns]);
  const { kept, notes: columnNotes } = sortColumns(table, layout, taken);
  // Contour Clustering's name for the text of the interval.
  const infoColumns =
    table.find('info') < 0
      ? kept.filter((column) => column === table.find('interval_label', 'interval label'))
      : [];
  const nameOf = (column: number): string => table.columns[column];
  const summaryLines = Array.from(
    summaries,
    (row) =>
      `line ${table.line(row)} (${/\p{L}[\p{L} ]{0,30}/u.exec(table.rowText(row))?.[0] ?? 'no values'})`,
  );
  const hasStretches = layout.contours.some(({ stretch }) => stretch);
  return {
    columns: [
      'file',
      ...(hasStretches ? ['start', 'end'] : timeColumns.map((column) => foldName(nameOf(column)))),
      ...infoColumns.map(() => 'info'),
      ...(table.find('label') < 0 ? ['label'] : []),
      ...kept.map(nameOf),
      'f0',
    ],
    rows: layout.contours.map(({ rows: [row], stretch }, index) => [
      requiredCell(table, row, fileColumn),
      ...(stretch
        ? [stretch.startSeconds, stretch.endSeconds]
        : timeColumns.map((column) => numberOrGap(table, row, column))),
      ...infoColumns.map((column) => table.cell(row, column)),
      ...(table.find('label') < 0 ? [''] : []),
      ...kept.map((column) => table.portableCell(row, column)),
      JSON.stringify(lists[index]).replaceAll(',', ', '),
    ]),
    report: {
      layout: layout.kind,
      rowCount: layout.contours.length,
      unit,
      notes: [
        ...layout.notes,
        ...leftOut('they are totals or notes', summaryLines),
        ...columnNotes,
        ...notes,
      ],
    },
  };
}

function readLayout(
  table: Table,
  rows: number[],
  keys: KeyColumns,
  { valueColumn, pointColumns }: ImportOptions,
): Layout {
  if (pointColumns?.length) return readWide(table, rows, namedPointSeries(table, pointColumns));
  if (valueColumn) return readLong(table, rows, keys, table.require(valueColumn));
  const values = findValueColumn(table);
  const series = findPointSeries(table, values >= 0);
  if (series) return readWide(table, rows, series);
  if (values >= 0) return readLong(table, rows, keys, values);
  throw optionError(
    (name) =>
      `${table.place(-1)}: it is not plain which columns hold the pitch, since there is neither an "f0" column nor a series such as f0_1, f0_2, f0_3. ` +
      `Name them with ${name(importOptions.pointColumns)}, or with ${name(importOptions.valueColumn)} if each row is one point.`,
  );
}

/** The columns that the corpus can hold, and a sentence on each kind that it cannot. */
function sortColumns(
  table: Table,
  { contours }: Layout,
  taken: Set<number>,
): { kept: number[]; notes: string[] } {
  const [kept, unnamed, reserved, varying]: number[][] = [[], [], [], []];
  table.columns.forEach((name, column) => {
    if (taken.has(column)) return;
    if (name === '') {
      // The first is R's or pandas' index.
      if (column > 0 && table.column(column).some((cell) => cell.trim() !== '')) unnamed.push(column);
    } else if (['file', ...contourColumnNames].includes(foldName(name))) reserved.push(column);
    else (contours.every((contour) => isConstant(table, contour, column)) ? kept : varying).push(column);
  });
  const names = (columns: number[]): string[] =>
    columns.map((column) => table.columns[column] || `column ${column + 1}`);
  return {
    kept,
    notes: [
      ...leftOut('they vary within a contour', names(varying)),
      ...leftOut('a corpus has its own columns of these names', names(reserved)),
      ...leftOut('they have no name', names(unnamed)),
    ],
  };
}

function leftOut(reason: string, names: string[]): string[] {
  const more = names.length > mostNamed ? ` and ${names.length - mostNamed} more` : '';
  return names.length > 0
    ? [`Left out, because ${reason}: ${names.slice(0, mostNamed).join(', ')}${more}.`]
    : [];
}

function isConstant(table: Table, { rows }: ImportedContour, column: number): boolean {
  const first = table.cell(rows[0], column).trim();
  return rows.every((row) => table.cell(row, column).trim() === first);
}

function requiredCell(table: Table, row: number, column: number): string {
  const cell = table.cell(row, column).trim();
  if (cell === '') throw new InputError(`${table.place(row)}: the ${table.columns[column]} cell is empty.`);
  return cell;
}
