import { dirname, join } from 'node:path';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { parseTable, readTable } from '../../formats/csv/read';
import type { Table } from '../../formats/csv/table';
import { applyEdits } from '../table/edits';
import { applyLabelChanges, type LabelChange } from './changes';
import { defaultLabelColumn, labelOf } from './labels';

/** A row of labels.csv. Fields that it does not give are empty. */
export interface LabelDefinition {
  label: string;
  color: string;
  key: string;
  description: string;
  /** The corpus column that the label belongs to. */
  column: string;
}

const fields = ['label', 'color', 'key', 'description', 'column'] as const;

export function labelSetPath(corpusPath: string): string {
  return join(dirname(corpusPath), 'labels.csv');
}

/** Undefined if there is no labels.csv, or if the one there is itself a corpus. */
export async function readLabelTable(files: Files, corpusPath: string): Promise<Table | undefined> {
  const path = labelSetPath(corpusPath);
  if (!(await files.stat(path))) return undefined;
  const table = await readTable(files, path, ['label']);
  return table.find('file') < 0 ? table : undefined;
}

/** One for each row of the table; the label is empty on ProsoBeast's "No label" row. */
export function labelRows(table: Table): LabelDefinition[] {
  const label = table.require('label');
  const [color, key, description, column] = fields
    .slice(1)
    .map((field) => table.find(headerFor(table, field)));
  return Array.from({ length: table.rowCount }, (_, row) => ({
    label: labelOf(table.cell(row, label)),
    color: table.cell(row, color).trim(),
    key: table.cell(row, key).trim(),
    description: table.cell(row, description),
    column: table.cell(row, column).trim() || defaultLabelColumn,
  }));
}

export async function readLabelSet(files: Files, corpusPath: string): Promise<LabelDefinition[]> {
  const table = await readLabelTable(files, corpusPath);
  return table ? labelRows(table).filter(({ label }) => label !== '') : [];
}

/** Splices the changes into labels.csv as it now is on disk, and makes the file if there is none. */
export async function saveLabelChanges(
  files: Files,
  corpusPath: string,
  changes: readonly LabelChange[],
): Promise<void> {
  const path = labelSetPath(corpusPath);
  const existing = await readLabelTable(files, corpusPath);
  if (!existing && (await files.stat(path))) {
    throw new InputError(
      `${path} has a "file" column, so it is not a list of labels. Rename it to save the label set.`,
    );
  }
  const table = existing ?? parseTable(Buffer.from('label,color,key,description\n'), path);
  const before = labelRows(table).map((definition, row) => ({ ...definition, row }));
  const after = applyLabelChanges(before, changes);
  const blank = { label: '', color: '', key: '', description: '', column: defaultLabelColumn };
  const differences = (definition: LabelDefinition, old: LabelDefinition): [string, string][] =>
    fields
      .filter((field) => definition[field] !== old[field])
      .map((field) => [headerFor(table, field), definition[field]]);

  const cells = after.flatMap(({ row, ...definition }) =>
    row === undefined
      ? []
      : differences(definition, before[row]).map(([column, value]) => ({ row, column, value })),
  );
  const addRows = after
    .filter(({ row }) => row === undefined)
    .map((definition) => ({ values: Object.fromEntries(differences(definition, blank)) }));
  const removeRows = [...before.keys()].filter((row) => !after.some((definition) => definition.row === row));
  await files.write(path, applyEdits(table, { cells, addRows, removeRows }));
}

function headerFor(table: Table, field: (typeof fields)[number]): string {
  return field === 'color' && table.find('colour') >= 0 ? 'colour' : field;
}
