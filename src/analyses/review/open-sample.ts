import type { JobContext } from '../../base/job';
import { orderColumnOf, sampledOpinions, sampledRows } from '../../corpus/raters/sample-order';
import { loadCorpus } from '../../corpus/table/corpus';

/** Whether somebody has yet to label a row that was drawn for them. */
export async function hasOpenSample({ path }: { path: string }, { files }: JobContext): Promise<boolean> {
  const corpus = await loadCorpus(files, { path });
  return sampledOpinions(corpus.table.columns).some(({ opinion }) => {
    const labels = corpus.labels(opinion);
    return sampledRows(corpus.texts(orderColumnOf(opinion))).some((row) => labels[row] === '');
  });
}
