// NAME.ratings.csv: a row for each trial of a listening test.
import { range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { answersPath } from '../../corpus/table/answers';
import { applyEdits, type CellEdit } from '../../corpus/table/edits';
import { parseTable, readTable, tableProblems } from '../../formats/csv/read';
import type { Table } from '../../formats/csv/table';
import { formatTable } from '../../formats/csv/write';
import { byVersion, versions, type Version } from './settings';

/** One listener's ratings of one sentence, from 0 to 100. */
export interface Trial extends Record<Version, number> {
  listener: string;
  sentence: string;
  /** The id of the model that was heard. Empty in a file that does not say. */
  model: string;
}

const neededColumns = ['listener', 'sentence', ...versions] as const;
const modelColumn = 'model';

export function ratingsPath(corpusPath: string): string {
  return answersPath(corpusPath, 'ratings');
}

export async function readTrials(files: Files, path: string): Promise<Trial[]> {
  const table = await readTable(files, path, neededColumns);
  // A decimal comma makes a row too long, and would move its ratings to other versions.
  const problem = tableProblems(table).at(0);
  if (problem) throw new InputError(`${path}, line ${problem.line}: ${problem.message}`);
  return range(table.rowCount).map((row) => ({
    listener: nameIn(table, row, 'listener'),
    sentence: nameIn(table, row, 'sentence'),
    model: modelIn(table, row),
    ...byVersion((version) => ratingIn(table, row, version)),
  }));
}

export async function appendTrial(files: Files, path: string, trial: Trial): Promise<void> {
  const columns = [...neededColumns, modelColumn] as const;
  const values = Object.fromEntries(columns.map((column) => [column, String(trial[column])]));
  await files.update(path, (bytes, write) => {
    const table = parseTable(
      bytes?.length ? bytes : Buffer.from(formatTable(columns, [])),
      path,
      neededColumns,
    );
    table.require('listener');
    return write(applyEdits(table, { cells: naming(table, trial.model), addRows: [{ values }] }));
  });
}

/** Trials that name no model are of the one that filled the corpus. This says so before another does. */
export function nameModelOfTrials(files: Files, path: string, model: string): Promise<void> {
  return files.update(path, async (bytes, write) => {
    if (!bytes?.length) return;
    const table = parseTable(bytes, path, neededColumns);
    const cells = naming(table, model);
    if (cells.length > 0) await write(applyEdits(table, { cells }));
  });
}

function naming(table: Table, model: string): CellEdit[] {
  return range(table.rowCount)
    .filter((row) => modelIn(table, row) === '' && !table.data.overlongRows.has(row))
    .map((row) => ({ row, column: modelColumn, value: model }));
}

function modelIn(table: Table, row: number): string {
  const column = table.find(modelColumn);
  return column < 0 ? '' : table.cell(row, column).trim();
}

function nameIn(table: Table, row: number, column: string): string {
  const name = table.cell(row, table.require(column)).trim();
  if (name === '') throw new InputError(`${table.place(row)}: the ${column} is not named.`);
  return name;
}

function ratingIn(table: Table, row: number, version: Version): number {
  const rating = table.number(row, table.require(version));
  if (rating >= 0 && rating <= 100) return rating;
  throw new InputError(`${table.place(row)}: the rating of ${version} is not a number from 0 to 100.`);
}
