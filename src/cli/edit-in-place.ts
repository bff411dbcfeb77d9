import { loadCorpus, type Corpus, type CorpusSource } from '../corpus/table/corpus';
import { applyEdits, type TableEdits } from '../corpus/table/edits';
import { files } from './run';

/** `source` is for jobs. If somebody saves the corpus meanwhile, the work is done again on what they saved. */
export function editInPlace<Edits extends TableEdits>(
  path: string,
  work: (corpus: Corpus, source: CorpusSource) => Promise<Edits> | Edits,
): Promise<Edits> {
  return files.update(path, async (bytes, write) => {
    const corpus = await loadCorpus(files, { path, bytes });
    const edits = await work(corpus, { path, bytes });
    await write(applyEdits(corpus.table, edits));
    return edits;
  });
}
