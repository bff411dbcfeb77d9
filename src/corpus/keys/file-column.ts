import { max } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Conventions } from '../table/conventions';
import { Corpus } from '../table/corpus';
import { matchFiles } from './match-files';
import { Table } from '../../formats/csv/table';

/** What people call the column that names the recordings, the likeliest first. */
export const fileColumnNames = [
  'file',
  'filename',
  'file_name',
  'file name',
  'recording',
  'sound',
  'id',
  'name',
  'token',
];

/** The table as a corpus. If it has no `file` column, the one whose cells name the recordings becomes that. */
export function keyedByRecording(
  table: Table,
  recordings: readonly { file: string }[],
  conventions?: Conventions,
): Corpus {
  const key = table.find('file') >= 0 ? table.find('file') : findFileColumn(table, recordings);
  return new Corpus(
    new Table({ ...table.data, columns: table.data.columns.with(key, 'file') }),
    table.data.name,
    conventions,
  );
}

function findFileColumn(table: Table, recordings: readonly { file: string }[]): number {
  const candidates = table.columns.flatMap((name, column) => {
    const { rows, unmatched } = matchFiles(table.column(column), recordings);
    // Where recordings are named by numbers, a few ages or items look like names too.
    const fits = rows.size > recordings.length / 2 || unmatched.length < table.rowCount / 2;
    return name !== '' && fits ? { name, column, count: rows.size, join: JSON.stringify([...rows]) } : [];
  });
  const most = max(candidates, ({ count }) => count);
  const [best, ...tied] = candidates.filter(({ count }) => count === most);
  if (most === undefined) {
    throw new InputError(
      `${table.place(-1)}: no column names the recordings, such as ${recordings[0]?.file}. Add one called "file".`,
    );
  }
  const rival = tied.find(({ join }) => join !== best.join);
  if (!rival) return best.column;
  throw new InputError(
    `${table.place(-1)}: either "${best.name}" or "${rival.name}" could name the recordings. Rename the right one to "file".`,
  );
}
