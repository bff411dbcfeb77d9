// A corpus with a row for each word, and its link to the model that filled it.
import { createHash } from 'node:crypto';
import { dirname, resolve } from 'node:path';
import { range } from 'd3-array';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { loadCorpus, rowKey, type Corpus } from '../../corpus/table/corpus';
import { applyEdits } from '../../corpus/table/edits';
import { readCorpusSettings, saveCorpusSettings, storedPath } from '../../corpus/settings/settings';
import { formatTable } from '../../formats/csv/write';
import type { ModelledSentence } from './models/apply';
import { readModel, type ContextModel } from './models/model';
import { modelColumns, wordCells } from './word-cells';

const linkSchema = z.object({ model: z.string(), stamp: z.string() });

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
    async write(
      sentences: readonly ModelledSentence[],
      model: ContextModel,
      modelPath: string,
    ): Promise<void> {
      const rows = sentences.flatMap(wordCells);
      // Read again, since labels may have been saved during training.
      const earlier = await loadEarlier();
      await saveCorpusSettings(files, path, {
        audio,
        context: { model: storedPath(path, modelPath), stamp: stampOf(model) },
      });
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

/** The model that a corpus's embeddings belong to. */
export async function modelOfCorpus(files: Files, corpusPath: string): Promise<ContextModel> {
  const link = linkSchema.safeParse((await readCorpusSettings(files, corpusPath)).context).data;
  if (!link)
    throw new InputError(
      `tunemap.json names no model of prosody for ${corpusPath}. Run "Model Prosody in Context" first.`,
    );
  const model = await readModel(files, resolve(dirname(corpusPath), link.model));
  if (stampOf(model) === link.stamp) return model;
  throw new InputError(
    `${link.model} has been trained again since it filled ${corpusPath}. Predict the corpus again.`,
  );
}

function stampOf({ autoencoder }: ContextModel): string {
  return autoencoder
    .reduce((hash, weights) => hash.update(weights), createHash('sha1'))
    .digest('hex')
    .slice(0, 12);
}
