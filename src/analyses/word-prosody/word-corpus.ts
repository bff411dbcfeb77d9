// A corpus with a row for each word.
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { contourCheckColumn } from '../../corpus/contours/checksum';
import { readCorpusSettings } from '../../corpus/settings/settings';
import { speakerColumn } from '../../corpus/table/speaker-column';
import type { ModelFile } from '../../learn/model';
import { openFolder, type SpeechFolder } from '../../speech/folder';
import { contourColumns } from '../../speech/rows/renewal';
import { updateCorpus } from '../../speech/rows/update';
import { ruleInForce } from '../../speech/speakers/rule';
import { linkModel } from './model-link';
import type { ModelledSentence } from './models/apply';
import { wordColumn, type SpokenSentences } from './speech/read';
import { modelColumns, wordCells } from './word-cells';

/** Refuses at once a file at `path` that is not a corpus of words. */
export async function openWordFolder(files: Files, folder: string, path?: string): Promise<SpeechFolder> {
  const opened = await openFolder(files, { folder, corpus: path === undefined ? undefined : { path } });
  if (!opened.rows || opened.settings.context) return opened;
  throw new InputError(`${path} exists, and was not made by a model of prosody. Choose another name.`);
}

/** Keeps all that the user has added to it. Gives what changed, a sentence each. */
export async function writeWordCorpus(
  files: Files,
  folder: SpeechFolder,
  made: Pick<SpokenSentences, 'parts' | 'tiers'> & {
    sentences: readonly ModelledSentence[];
    speaker?: string;
    file: ModelFile;
  },
): Promise<string[]> {
  const { rows: earlier, corpusPath, settings } = folder;
  if (corpusPath === undefined) return [];
  const rows = made.sentences.flatMap((sentence, at) =>
    wordCells(sentence).map((cells, word) => ({ part: made.parts[at], unit: sentence.units[word], cells })),
  );
  const predictions = modelColumns.filter((column) => !contourColumns.includes(column));
  // Before its contours had checksums, they were the model's to replace like the rest.
  const isUnchecked = earlier?.corpus.table.find(contourCheckColumn) === -1;
  // Ratings outlive their corpus, and may know their model only by this link.
  const { context } = await readCorpusSettings(files, corpusPath);
  const notes = await updateCorpus(files, folder, rows, {
    columns: [wordColumn, 'info', 'label', speakerColumn, ...modelColumns],
    settings: {
      speaker: ruleInForce({ given: made.speaker, stored: settings.speaker }),
      tiers: made.tiers,
      context,
    },
    textColumn: wordColumn,
    owns: predictions,
    replacesTypedContours: isUnchecked,
    // The row of a word that has gone stays, without the model's values, which would be out of date.
    stale: (row) =>
      isUnchecked || !earlier?.hasTypedContour(row) ? [...predictions, ...contourColumns] : predictions,
  });
  await linkModel(files, corpusPath, made.file);
  return notes;
}
