import { messageOf } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { listMapFiles, readMapFile, writeMapFile, type StoredMap } from '../../corpus/maps/files';
import { compareWithRecord } from '../../corpus/maps/made-from';

export interface MapFolder {
  maps: StoredMap[];
  /** Why each of the others cannot be read. */
  failures: string[];
}

export async function readMapFolder(files: Files, corpus: Corpus): Promise<MapFolder> {
  const folder: MapFolder = { maps: [], failures: [] };
  const note = (error: unknown): void => void folder.failures.push(messageOf(error));
  for (const name of (await listMapFiles(files, corpus.path).catch(note)) ?? []) {
    await readMapFile(files, corpus, name).then((map) => folder.maps.push(map), note);
  }
  return folder;
}

export async function readMaps(
  { corpus }: { corpus: CorpusSource },
  { files }: JobContext,
): Promise<MapFolder> {
  return readMapFolder(files, await loadCorpus(files, corpus));
}

export async function countChangedRows(
  input: { corpus: CorpusSource; maps: Pick<StoredMap, 'positions' | 'recipe'>[] },
  { files }: JobContext,
): Promise<(number | undefined)[]> {
  const corpus = await loadCorpus(files, input.corpus);
  return input.maps.map((map) => compareWithRecord(corpus, map)?.changedRows);
}

export async function saveMap(
  { corpus, map }: { corpus: CorpusSource; map: StoredMap },
  { files }: JobContext,
): Promise<void> {
  await writeMapFile(files, await loadCorpus(files, corpus), map);
}
