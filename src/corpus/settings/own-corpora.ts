import { dirname, resolve } from 'node:path';
import { isFolderNotAllowed, isInputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { corporaOf, readCorpusSettings, type CorpusSettings } from './settings';

/**
 * The corpora that one kind of job has made from a folder: in it, up to two folders above it, or beside the `last`
 * that was used. That one comes first, and then the nearest.
 */
export async function findOwnCorpora(
  files: Files,
  folder: string,
  isOwn: (settings: CorpusSettings, corpus: string) => unknown,
  last?: string,
): Promise<string[]> {
  const inside = resolve(folder);
  const found: string[] = [];
  for (const home of new Set([inside, dirname(inside), dirname(dirname(inside)), dirname(last ?? inside)])) {
    try {
      for (const path of await corporaOf(files, home, inside))
        if ((await files.stat(path)) && (await isOwn(await readCorpusSettings(files, path), path)))
          found.push(path);
    } catch (error) {
      // A proposal is not worth asking for access to a folder, or for another project's settings to be mended.
      if (!isFolderNotAllowed(error) && !isInputError(error)) throw error;
    }
  }
  return found.sort((a, b) => Number(b === last) - Number(a === last));
}
