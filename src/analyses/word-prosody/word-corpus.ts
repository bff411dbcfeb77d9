// A corpus with a row for each word.
import { range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { loadCorpus, rowKey, type Corpus } from '../../corpus/table/corpus';
import { applyEdits } from '../../corpus/table/edits';
import { readCorpusSettings, saveCorpusSettings, storedPath } from '../../corpus/settings/settings';
import { formatTable } from '../../formats/csv/write';
import type { ModelFile } from '../../learn/model';
import { linkModel } from './model-link';
import type { ModelledSentence } from './models/apply';
import { modelColumns, wordCells } from './word-cells';

/** Refuses at once a file that is not a corpus of this folder's words. One that is keeps all that the user added. */
export async function openWordCorpus(files: Files, path: string, folder: string) {
  const audio = storedPath(path, folder);
  const loadEarlier = async (): Promise<Corpus | undefined> => {
    if (!(await files.stat(path))?.size) return undefined;
    const settings = await readCorpusSettings(files, path);
    if (settings.audio === audio && settings.context) return loadCorpus(files, { path });
    throw new InputError(
      `${path} exists, and was not made from this folder by a model of prosody. Choose another name.`,
    );
  };
  await loadEarlier();
  return {
    async write(sentences: readonly ModelledSentence[], model: ModelFile): Promise<void> {
      const rows = sentences.flatMap(wordCells);
      // Read again, since labels may have been saved during training.
      const earlier = await loadEarlier();
      await saveCorpusSettings(files, path, { audio });
      await linkModel(files, path, model);
      await files.write(
        path,
        earlier ? renew(earlier, rows) : formatTable(Object.keys(rows[0]), rows.map(Object.values<string>)),
      );
    },
  };
}

/** A row whose word has moved or gone stays, without the model's values, which would be out of date. */
function renew(corpus: Corpus, rows: readonly Record<string, string>[]): Uint8Array {
  const keyOf = (cells: Record<string, string>): string =>
    rowKey(cells.file, { startSeconds: Number(cells.start), endSeconds: Number(cells.end) });
  const fresh = new Map(rows.map((cells) => [keyOf(cells), cells]));
  const keys = range(corpus.rowCount).map((row) => corpus.plainKey(row));
  const known = new Set(keys);
  return applyEdits(corpus.table, {
    cells: keys.flatMap((key, row) =>
      corpus.table.data.overlongRows.has(row)
        ? []
        : modelColumns.map((column) => ({ row, column, value: fresh.get(key)?.[column] ?? '' })),
    ),
    addRows: rows.filter((cells) => !known.has(keyOf(cells))).map((values) => ({ values })),
  });
}
