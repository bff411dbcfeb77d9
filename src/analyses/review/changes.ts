import type { JobContext } from '../../base/job';
import { diffCorpora, type CorpusDiff } from '../../corpus/compare/diff';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';

/** A diff for a reader who has only the new version, and so gets the removed rows by name. */
export type Changes = Omit<CorpusDiff, 'removedRows'> & { removedRows: string[] };

export async function findChanges(
  input: { corpus: CorpusSource; before: CorpusSource },
  { files }: JobContext,
): Promise<Changes> {
  const before = await loadCorpus(files, input.before);
  const diff = diffCorpora(before, await loadCorpus(files, input.corpus));
  return { ...diff, removedRows: diff.removedRows.map((row) => before.describe(row)) };
}
