import { dirname, join, resolve } from 'node:path';
import { InputError, isFolderNotAllowed, isInputError } from '../base/errors';
import type { Files } from '../base/files';
import { listFolder, type RecordingFiles } from '../corpus/recordings/list';
import { corporaOf, readCorpusSettings, type CorpusSettings } from '../corpus/settings/settings';
import { loadCorpus, type Corpus, type CorpusSource } from '../corpus/table/corpus';
import { hasPitch, identify, type Recording } from './recording';
import { LinkedRows } from './rows/linked-rows';

/** A folder of recordings, and the corpus that is made or read from it. */
export interface SpeechFolder {
  path: string;
  /** All that it holds, in order. */
  listed: RecordingFiles[];
  /** Those that are to be read. */
  recordings: Recording[];
  /** The paths of its RTTM files. */
  turnFiles: string[];
  /** Other corpora of these recordings, which may hold corrections and turns. */
  others: LinkedRows[];
  corpusPath?: string;
  /** Undefined until the corpus has been made. */
  rows?: LinkedRows;
  /** Empty until then too: settings that outlive their corpus would surprise whoever starts again. */
  settings: CorpusSettings;
}

export interface FolderRequest {
  folder: string;
  /** It need not exist yet. */
  corpus?: CorpusSource;
  /** For a part of a large folder. The other recordings are not opened. */
  select?: (listed: RecordingFiles[]) => RecordingFiles[];
}

export async function openFolder(files: Files, request: FolderRequest): Promise<SpeechFolder> {
  const path = resolve(request.folder);
  const corpus = request.corpus && (await loadIfPresent(files, request.corpus));
  const settings = corpus ? await readCorpusSettings(files, corpus.path) : {};
  if (corpus) await assertSameRecordings(files, corpus, settings, path);
  const { paths, recordings: listed } = await listFolder(files, path, settings.textGrids);
  const recordings = await identify(files, request.select?.(listed) ?? listed);
  const link = (own: Corpus) => new LinkedRows(own, recordings, listed.filter(hasPitch));
  const corpusPath = request.corpus?.path;
  return {
    ...{ path, listed, recordings, corpusPath, settings },
    turnFiles: paths.filter((file) => /\.rttm$/i.test(file)).map((file) => join(path, file)),
    others: (await otherCorpora(files, path, corpusPath)).map(link),
    rows: corpus && link(corpus),
  };
}

/** Undefined if there is nothing at the path, or an empty file. */
async function loadIfPresent(files: Files, source: CorpusSource): Promise<Corpus | undefined> {
  const isPresent = source.draft ?? source.bytes ?? (await files.stat(source.path))?.size;
  return isPresent ? loadCorpus(files, source) : undefined;
}

/** A folder may move or be copied. Another folder's namesakes would inherit labels that are not theirs. */
async function assertSameRecordings(
  files: Files,
  corpus: Corpus,
  { audio }: CorpusSettings,
  folder: string,
): Promise<void> {
  const oldFolder = resolve(dirname(corpus.path), audio ?? folder);
  if (oldFolder === folder || corpus.table.find('f0_ref') < 0) return;
  const contentOf = async (path: string) => (await files.stat(path)) && files.contentHash(path);
  for (const file of new Set(corpus.files)) {
    const before = await contentOf(join(oldFolder, file));
    if (!before || before === (await contentOf(join(folder, file)))) continue;
    throw new InputError(
      `${corpus.path} was made from other recordings, in ${oldFolder}. Choose another name for the new corpus.`,
    );
  }
}

/** Those that a tunemap.json in the folder, above it or beside the corpus says are made from the folder. */
export async function otherCorpora(files: Files, folder: string, corpusPath?: string): Promise<Corpus[]> {
  const own = corpusPath && resolve(corpusPath);
  const others: Corpus[] = [];
  for (const home of new Set([dirname(folder), folder, dirname(own ?? folder)])) {
    for (const path of await corporaOf(files, home, folder).catch(noneIfNotAllowed)) {
      const corpus = path === own ? undefined : await loadIfPresent(files, { path }).catch(explain);
      if (corpus) others.push(corpus);
    }
  }
  return others;
}

/** What lies outside the editor's workspace was not corrected in it. */
function noneIfNotAllowed(error: unknown): string[] {
  if (isFolderNotAllowed(error)) return [];
  throw error;
}

function explain(error: unknown): never {
  if (!isInputError(error)) throw error;
  throw new InputError(`Another corpus of these recordings may hold pitch corrections. ${error.message}`);
}
