import { InputError } from '../base/errors';
import type { Corpus } from '../corpus/table/corpus';

const linesNamed = 10;

export const rowNameHelp =
  'Name a row as FILE, a segment as FILE@START, or either as FILE:LINE of the table.';

/** The one row among those that a name matches. */
export function oneRow(corpus: Corpus, name: string, rows: number[]): number {
  if (rows.length === 1) return rows[0];
  if (rows.length === 0) throw new InputError(`${corpus.path} has no row "${name}". ${rowNameHelp}`);
  const lines = rows.slice(0, linesNamed).map((row) => corpus.table.line(row));
  throw new InputError(
    `${corpus.path} has ${rows.length} rows for "${name}", on lines ${lines.join(', ')}${rows.length > linesNamed ? ', …' : '.'} ${rowNameHelp}`,
  );
}
