import { basename, join } from 'node:path';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { loadCorpus, parseCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { splitName } from '../../corpus/recordings/names';
import { listRecordings } from '../../corpus/recordings/recording-index';
import { formatTable } from '../../formats/csv/write';

export interface DataSource {
  /** A table, a folder with a subfolder for each class, or one recording. */
  corpus: CorpusSource;
  /** Who speaks in each recording, as for `speakersOfRows`. */
  speakerPattern?: string;
}

/** A folder becomes a table whose `target` column holds each recording's subfolder. */
export async function openData(files: Files, source: DataSource, target: string): Promise<Corpus> {
  const { path } = source.corpus;
  const isFolder = (await files.stat(path))?.isFolder;
  if (!isFolder && splitName(path).kind !== 'audio') return loadCorpus(files, source.corpus);
  const names = isFolder
    ? (await listRecordings(files, path))
        .filter(({ file }) => splitName(file).kind === 'audio')
        .map(({ file }) => file)
    : [basename(path)];
  if (names.length === 0) throw new InputError(`${path} holds no recordings.`);

  const rows = names.map((file) => [file, file.includes('/') ? file.split('/')[0].normalize() : '']);
  const text = formatTable(['file', target], rows);
  // Recordings are looked for beside a corpus's path.
  return parseCorpus(Buffer.from(text), isFolder ? join(path, '*') : path);
}
