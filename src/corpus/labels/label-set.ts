import { dirname, join } from 'node:path';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { parseTable, readTableBytes } from '../../formats/csv/read';
import type { Table } from '../../formats/csv/table';
import { applyEdits, type NewRow } from '../table/edits';
import { applyLabelChanges, type LabelChange } from './changes';
import { labelFields, type LabelDefinition } from './definition';
import { defaultLabelColumn, labelOf } from './labels';

export type { LabelDefinition };

export function labelSetPath(corpusPath: string): string {
  return join(dirname(corpusPath), 'labels.csv');
}

/** Undefined if there is no labels.csv. */
export async function readLabelFile(files: Files, corpusPath: string): Promise<Uint8Array | undefined> {
  const path = labelSetPath(corpusPath);
  return (await files.stat(path)) && readTableBytes(files, path);
}

/** Undefined if the file is itself a corpus. */
export function parseLabelTable(content: Uint8Array, path: string): Table | undefined {
  const table = parseTable(content, path, ['label']);
  return table.find('file') < 0 ? table : undefined;
}

export async function readLabelTable(files: Files, corpusPath: string): Promise<Table | undefined> {
  const content = await readLabelFile(files, corpusPath);
  return content && parseLabelTable(content, labelSetPath(corpusPath));
}

/** One for each row of the table; the label is empty on ProsoBeast's "No label" row. */
export function labelRows(table: Table): LabelDefinition[] {
  const label = table.require('label');
  const [color, key, description, column] = labelFields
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

export function parseLabelSet(content: Uint8Array | undefined, path: string): LabelDefinition[] {
  const table = content && parseLabelTable(content, path);
  return table ? labelRows(table).filter(({ label }) => label !== '') : [];
}

export async function readLabelSet(files: Files, corpusPath: string): Promise<LabelDefinition[]> {
  return parseLabelSet(await readLabelFile(files, corpusPath), labelSetPath(corpusPath));
}

/** labels.csv with the changes spliced in. Without `content`, the file is made. */
export function spliceLabelChanges(
  content: Uint8Array | undefined,
  path: string,
  changes: readonly LabelChange[],
): Uint8Array {
  const table = content
    ? parseLabelTable(content, path)
    : parseTable(Buffer.from('label,color,key,description\n'), path);
  if (!table) {
    throw new InputError(
      `${path} has a "file" column, so it is not a list of labels. Rename that file to change the labels.`,
    );
  }
  const rows = labelRows(table).map((definition, row) => ({ ...definition, row }));
  const before = rows.filter(({ label }) => label !== '');
  const after = applyLabelChanges(before, changes);
  const blank = { label: '', color: '', key: '', description: '', column: defaultLabelColumn };
  const differences = (definition: LabelDefinition, old: LabelDefinition): [string, string][] =>
    labelFields
      .filter((field) => definition[field] !== old[field])
      .map((field) => [headerFor(table, field), definition[field]]);

  const cells = after.flatMap(({ row, ...definition }) =>
    row === undefined
      ? []
      : differences(definition, rows[row]).map(([column, value]) => ({ row, column, value })),
  );
  const addRows = after.flatMap((definition, index): NewRow[] => {
    if (definition.row !== undefined) return [];
    const next = after.slice(index).find(({ row }) => row !== undefined)?.row;
    const values = Object.fromEntries(differences(definition, blank));
    return [{ values, after: next === undefined ? undefined : next - 1 }];
  });
  const removeRows = before.map(({ row }) => row).filter((row) => !after.some((kept) => kept.row === row));
  return applyEdits(table, { cells, addRows, removeRows });
}

/** Splices the changes into labels.csv as it now is on disk. */
export async function saveLabelChanges(
  files: Files,
  corpusPath: string,
  changes: readonly LabelChange[],
): Promise<void> {
  const path = labelSetPath(corpusPath);
  await files.update(path, (content, write) => write(spliceLabelChanges(content, path, changes)));
}

function headerFor(table: Table, field: (typeof labelFields)[number]): string {
  return field === 'color' && table.find('colour') >= 0 ? 'colour' : field;
}
