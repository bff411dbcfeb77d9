import { resolve } from 'node:path';
import { InputError, isInputError } from '../../../base/errors';
import type { Files } from '../../../base/files';
import type { JobContext } from '../../../base/job';
import { optionError, type Settled } from '../../../base/options';
import { contourColumnNames, parseCorpus } from '../../../corpus/table/corpus';
import { readTable, tableProblems } from '../../../formats/csv/read';
import type { Table } from '../../../formats/csv/table';
import { formatTable, type CellValue } from '../../../formats/csv/write';
import { foldName } from '../../../formats/fold-name';
import { fileColumnNames } from '../file-column';
import { numberOrGap, type ImportedContour, type Layout } from './contour';
import { readLong, valueColumnNames, type KeyColumns } from './long';
import { importOptions } from './options';
import { findPointColumns, readWide } from './wide';

/** What values in each unit are multiplied by, to be on the corpus's scale of 20 units a semitone. */
const importScales = { semitones: 20, octaves: 240 };

export type ImportInput = Settled<typeof importOptions> & { table: string };

export interface ImportReport {
  layout: Layout['kind'];
  rowCount: number;
  /** What the user should know about the result, a sentence each. */
  notes: string[];
}

/** Writes a corpus from a table with one row, or one column, for each point. */
export async function importTable(input: ImportInput, context: JobContext): Promise<ImportReport> {
  if (resolve(input.table) === resolve(input.out))
    throw new InputError('The corpus needs another name than the table.');
  const { columns, rows, report } = convertTable(await readPoints(context.files, input), input);
  const text = formatTable(columns, rows);
  await context.outputs.write([{ path: input.out, content: text }], { sources: [input.table] });

  const corpus = parseCorpus(Buffer.from(text), input.out);
  if (corpus.contours.unit !== 'hz' && !input.scale) {
    report.notes.push(
      'The values are not in Hz, and are kept as they are. Axes take 20 of them for a semitone; if they are semitones or octaves, import with that scale.',
    );
  }
  if (corpus.duplicates.length > 0) {
    report.notes.push(
      `Some rows name the same recording and stretch, such as ${corpus.describe(corpus.duplicates[0][0])}.`,
    );
  }
  return report;
}

/** A trial run that writes nothing, so that the editor can ask for what is unclear. */
export async function inspectTable(
  input: Omit<ImportInput, 'out'>,
  { files }: JobContext,
): Promise<{ columns: string[]; problem?: string; isInHz?: boolean }> {
  const table = await readPoints(files, input);
  const columns = table.columns.filter(Boolean);
  try {
    const converted = convertTable(table, input);
    const corpus = parseCorpus(Buffer.from(formatTable(converted.columns, converted.rows)), input.table);
    return { columns, isInHz: corpus.contours.unit === 'hz' };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { columns, problem: error.message };
  }
}

function readPoints(files: Files, { table, fileColumn }: Omit<ImportInput, 'out'>): Promise<Table> {
  return readTable(files, table, fileColumn ? [foldName(fileColumn)] : fileColumnNames);
}

export function convertTable(
  table: Table,
  options: Omit<ImportInput, 'table' | 'out'>,
): { columns: string[]; rows: CellValue[][]; report: ImportReport } {
  const [problem] = tableProblems(table);
  if (problem) throw new InputError(`${table.data.name}, line ${problem.line}: ${problem.message}`);
  if (table.rowCount === 0) throw new InputError(`${table.data.name} has no rows.`);
  const fileColumn = options.fileColumn
    ? table.require(options.fileColumn)
    : table.require(...fileColumnNames);
  const timeColumns = [table.find('start'), table.find('end')].filter((column) => column >= 0);
  const layout = readLayout(table, { texts: [fileColumn], times: timeColumns }, options);

  const taken = new Set([fileColumn, ...timeColumns, ...layout.usedColumns]);
  const others = [...table.columns.keys()].filter(
    (column) => !taken.has(column) && table.columns[column] !== '',
  );
  const kept = others.filter(
    (column) =>
      !['file', ...contourColumnNames].includes(foldName(table.columns[column])) &&
      layout.contours.every((contour) => isConstant(table, contour, column)),
  );
  // Contour Clustering's name for the text of the interval.
  const infoColumns =
    table.find('info') < 0
      ? kept.filter((column) => column === table.find('interval_label', 'interval label'))
      : [];
  const nameOf = (column: number): string => table.columns[column];
  const dropped = others.filter((column) => !kept.includes(column)).map(nameOf);

  const factor = options.scale ? importScales[options.scale] : 1;
  return {
    columns: [
      'file',
      ...timeColumns.map((column) => foldName(nameOf(column))),
      ...infoColumns.map(() => 'info'),
      ...(table.find('label') < 0 ? ['label'] : []),
      ...kept.map(nameOf),
      'f0',
    ],
    rows: layout.contours.map(({ rows: [row], values }) => [
      requiredCell(table, row, fileColumn),
      ...timeColumns.map((column) => numberOrGap(table, row, column)),
      ...infoColumns.map((column) => table.cell(row, column)),
      ...(table.find('label') < 0 ? [''] : []),
      ...kept.map((column) => table.cell(row, column)),
      JSON.stringify(values.map((value) => Number((value * factor).toPrecision(15)))).replaceAll(',', ', '),
    ]),
    report: {
      layout: layout.kind,
      rowCount: layout.contours.length,
      notes:
        dropped.length > 0 ? [`Left out, because they vary within a contour: ${dropped.join(', ')}.`] : [],
    },
  };
}

function readLayout(table: Table, keys: KeyColumns, { valueColumn, by = [] }: Partial<ImportInput>): Layout {
  const values = valueColumn ? table.require(valueColumn) : table.find(...valueColumnNames);
  const points = valueColumn ? [] : findPointColumns(table);
  // Beside one column of pitch, F1, F2 and F3 are formants and no series of points.
  if (points.length > (values < 0 ? 0 : 5)) return readWide(table, points);
  if (values >= 0)
    return readLong(
      table,
      { ...keys, texts: [...keys.texts, ...by.map((name) => table.require(name))] },
      values,
    );
  throw optionError(
    (name) =>
      `${table.place(-1)}: there is neither an "f0" column nor a numbered series such as f0_1, f0_2, f0_3. Name the column of pitch values with ${name(importOptions.valueColumn)}.`,
  );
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
