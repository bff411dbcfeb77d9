import { InputError } from '../base/errors';
import { parseCorpus, type Corpus, type CorpusSource } from '../corpus/table/corpus';
import { applyEdits, type TableEdits } from '../corpus/table/edits';
import { readTableBytes } from '../formats/csv/read';
import { files } from './run';

/** `source` is for jobs. The work can take minutes, and labels that were saved meanwhile must not be written over. */
export async function editInPlace<Edits extends TableEdits>(
  path: string,
  work: (corpus: Corpus, source: CorpusSource) => Promise<Edits> | Edits,
): Promise<Edits> {
  const bytes = await readTableBytes(files, path);
  const corpus = parseCorpus(bytes, path);
  const edits = await work(corpus, { path, bytes });
  if (Buffer.compare(bytes, await files.read(path)) !== 0)
    throw new InputError(`${path} changed meanwhile, and was left as it is. Run this again.`);
  await files.write(path, applyEdits(corpus.table, edits));
  return edits;
}
