import type { JobContext } from '../../base/job';
import { diffCorpora, type CorpusDiff } from '../../corpus/compare/diff';
import { loadVersion } from '../../corpus/compare/load-version';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';

/** A diff for a reader who has only the new version, and so gets the removed rows by name. */
export type Changes = Omit<CorpusDiff, 'removedRows'> & { removedRows: string[] };

export async function findChanges(
  input: { corpus: CorpusSource; before: CorpusSource },
  { files }: JobContext,
): Promise<Changes> {
  const corpus = await loadCorpus(files, input.corpus);
  const before = await loadVersion(files, input.before, corpus);
  const diff = diffCorpora(before, corpus);
  return { ...diff, removedRows: diff.removedRows.map((row) => before.describe(row)) };
}
