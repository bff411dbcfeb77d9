import { resolve } from 'node:path';
import { InputError, isInputError } from '../../../base/errors';
import type { Files } from '../../../base/files';
import type { JobContext } from '../../../base/job';
import type { ContourUnit } from '../../../corpus/contours/pitch-scale';
import { readCorpusSettings, saveCorpusSettings } from '../../../corpus/settings/settings';
import { parseCorpus } from '../../../corpus/table/corpus';
import { readTable } from '../../../formats/csv/read';
import type { Table } from '../../../formats/csv/table';
import { formatTable } from '../../../formats/csv/write';
import { foldName } from '../../../formats/fold-name';
import { fileColumnNames } from '../../../corpus/keys/file-column';
import { convertTable, type ImportOptions, type ImportReport } from './convert';

export interface ImportInput extends ImportOptions {
  table: string;
  out: string;
}

/** Writes a corpus from a table with one row, or one column, for each point, and stores its unit. */
export async function importTable(input: ImportInput, { files, outputs }: JobContext): Promise<ImportReport> {
  if (resolve(input.table) === resolve(input.out))
    throw new InputError('The corpus needs another name than the table.');
  const { columns, rows, report } = convertTable(await readPoints(files, input), input);
  const text = formatTable(columns, rows);
  const stored = await readCorpusSettings(files, input.out);
  await outputs.write([{ path: input.out, content: text }], { sources: [input.table] });
  // The unit of an earlier corpus of this name must not stay. A device such as /dev/stdout has no size.
  const pitchUnit = report.unit === 'unknown' ? undefined : report.unit;
  if (pitchUnit !== stored.pitchUnit && (await files.stat(input.out))?.size)
    await saveCorpusSettings(files, input.out, { pitchUnit });

  const corpus = parseCorpus(Buffer.from(text), input.out);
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
): Promise<{ columns: string[]; problem?: string; unit?: ContourUnit }> {
  const table = await readPoints(files, input);
  const columns = table.columns.filter(Boolean);
  try {
    return { columns, unit: convertTable(table, input).report.unit };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { columns, problem: error.message };
  }
}

function readPoints(files: Files, { table, fileColumn }: Omit<ImportInput, 'out'>): Promise<Table> {
  return readTable(files, table, fileColumn ? [foldName(fileColumn)] : fileColumnNames);
}
