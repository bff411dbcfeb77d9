import { basename, join } from 'node:path';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { loadCorpus, parseCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { speakerColumn, speakerColumnsAmong } from '../../corpus/table/speaker-column';
import { splitName } from '../../corpus/recordings/names';
import { listRecordings, speakerFinder } from '../../corpus/recordings/recording-index';
import { formatTable } from '../../formats/csv/write';

export interface DataSource {
  /** A table, a folder with a subfolder for each class, or one recording. */
  corpus: CorpusSource;
  /** For a folder: finds the speaker in each file's name. */
  speakerPattern?: string;
}

/** A folder becomes a table whose `target` column holds each recording's subfolder. */
export async function openData(files: Files, source: DataSource, target: string): Promise<Corpus> {
  const { path } = source.corpus;
  const isFolder = (await files.stat(path))?.isFolder;
  if (!isFolder && splitName(path).kind !== 'audio') {
    if (!source.speakerPattern) return loadCorpus(files, source.corpus);
    throw new InputError(
      `A speaker pattern is for folders. Give ${path} a "${speakerColumn}" column instead.`,
    );
  }
  const names = isFolder
    ? (await listRecordings(files, path))
        .filter(({ file }) => splitName(file).kind === 'audio')
        .map(({ file }) => file)
    : [basename(path)];
  if (names.length === 0) throw new InputError(`${path} holds no recordings.`);

  const speakerOf = speakerFinder(source.speakerPattern);
  const hasSpeakers = Boolean(source.speakerPattern) && target !== speakerColumn;
  const rows = names.map((file) => [
    file,
    file.includes('/') ? file.split('/')[0].normalize() : '',
    ...(hasSpeakers ? [speakerOf(file)] : []),
  ]);
  const text = formatTable(['file', target, ...(hasSpeakers ? [speakerColumn] : [])], rows);
  // Recordings are looked for beside a corpus's path.
  return parseCorpus(Buffer.from(text), isFolder ? join(path, '*') : path);
}

export function speakersOf(corpus: Corpus): string[] {
  const [column = speakerColumn] = speakerColumnsAmong(corpus.table.columns);
  return corpus.texts(column).map((cell) => cell.trim().normalize());
}
