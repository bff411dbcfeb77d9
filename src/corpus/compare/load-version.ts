import type { Files } from '../../base/files';
import { readTableBytes } from '../../formats/csv/read';
import { loadCorpus, parseCorpus, type Corpus, type CorpusSource } from '../table/corpus';

/** Another version of `corpus`, read by its conventions: an old revision has no labels.csv beside it. */
export async function loadVersion(files: Files, source: CorpusSource, corpus: Corpus): Promise<Corpus> {
  if (source.draft) return loadCorpus(files, source);
  return parseCorpus(
    source.bytes ?? (await readTableBytes(files, source.path)),
    source.path,
    corpus.conventions,
  );
}
