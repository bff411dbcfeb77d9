import { group, range } from 'd3-array';
import type { JobContext } from '../../base/job';
import { holdsLists, isNamed, Version } from '../../corpus/compare/version';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import type { CellEdit } from '../../corpus/table/edits';
import { RowFinder } from '../../corpus/keys/find-row';

export interface ImportedLabels {
  cells: CellEdit[];
  /** Lines of the other table that match no one row, give a row two labels, or have too many cells. */
  skippedLines: number[];
}

/** The columns of a table that could hold labels. */
export async function textColumnsOf(source: CorpusSource, { files }: JobContext): Promise<string[]> {
  const version = new Version(await loadCorpus(files, source));
  return version.columns
    .filter((id) => isNamed(id) && !holdsLists(id) && !version.corpus.keyColumns.includes(id))
    .map((id) => version.name(id));
}

/** The edits that bring in another table's labels. Its unlabelled rows clear nothing. */
export async function importLabels(
  input: { corpus: CorpusSource; other: CorpusSource; from: string; into: string },
  { files }: JobContext,
): Promise<ImportedLabels> {
  const [corpus, other] = [await loadCorpus(files, input.corpus), await loadCorpus(files, input.other)];
  other.table.require(input.from);
  const [current, offered] = [corpus.labels(input.into), other.labels(input.from)];
  const finder = new RowFinder(corpus);
  const cells: CellEdit[] = [];
  const skipped = [[...other.table.data.overlongRows]];
  const labelled = range(other.rowCount).filter((row) => offered[row] !== '');
  for (const [row, sources] of group(labelled, (source) => finder.counterpart(other, source))) {
    const value = offered[sources[0]];
    const isClear = row !== undefined && sources.every((source) => offered[source] === value);
    if (!isClear || corpus.table.data.overlongRows.has(row)) skipped.push(sources);
    else if (value !== current[row]) cells.push({ row, column: input.into, value });
  }
  return {
    cells,
    skippedLines: skipped
      .flat()
      .map((row) => other.table.line(row))
      .sort((a, b) => a - b),
  };
}
