import type { JobContext } from '../../base/job';
import { diffCorpora, type CorpusDiff } from '../../corpus/compare/diff';
import { loadVersion } from '../../corpus/compare/load-version';
import { columnId } from '../../corpus/compare/cell-groups';
import { findRenames } from '../../corpus/compare/renames';
import { Version } from '../../corpus/compare/version';
import { matchRows } from '../../corpus/keys/match-rows';
import { overlongError } from '../../corpus/table/edits';
import { cellsFor, type RowChange } from '../../corpus/table/row-changes';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';

/** A diff for a reader who has only the new version, and so gets the removed rows by name. */
export type Changes = Omit<CorpusDiff, 'removedRows'> & { removedRows: { key: string; name: string }[] };

export async function findChanges(
  input: { corpus: CorpusSource; before: CorpusSource },
  { files }: JobContext,
): Promise<Changes> {
  const corpus = await loadCorpus(files, input.corpus);
  const before = await loadVersion(files, input.before, corpus);
  const diff = diffCorpora(before, corpus);
  return {
    ...diff,
    removedRows: diff.removedRows.map((row) => ({ key: before.keys[row], name: before.describe(row) })),
  };
}

/** The removed rows with these keys, each to follow the row that it followed. Columns that are gone stay gone. */
export async function rowsToRestore(
  input: { corpus: CorpusSource; before: CorpusSource; keys: readonly string[] },
  { files }: JobContext,
): Promise<RowChange[]> {
  const corpus = await loadCorpus(files, input.corpus);
  const [now, before] = [new Version(corpus), new Version(await loadVersion(files, input.before, corpus))];
  const oldRows = matchRows(corpus, before.corpus);
  const renames = findRenames(before, now, oldRows);
  const keysNow = new Map(Array.from(oldRows, (oldRow, row) => [oldRow, corpus.keys[row]]));
  const wanted = new Set(input.keys);
  const changes: RowChange[] = [];
  let after: string | undefined;
  before.corpus.keys.forEach((key, row) => {
    if (keysNow.has(row)) after = keysNow.get(row);
    if (keysNow.has(row) || !wanted.has(key)) return;
    if (before.isOverlong(row)) throw overlongError(before.table, row);
    const cells = cellsFor(corpus, (name, index) => {
      if (name) return before.cellFor(now, row, renames.get(columnId(name)) ?? columnId(name));
      return before.table.columns[index] === corpus.table.columns[index] ? before.table.cell(row, index) : '';
    });
    changes.push({ key, isPresent: true, cells, after });
    after = key;
  });
  return changes;
}
