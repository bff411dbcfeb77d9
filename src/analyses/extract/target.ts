import { basename, dirname, join, resolve } from 'node:path';
import { isFolderNotAllowed } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { defaultExtraction, type ExtractionSettings } from '../../corpus/settings/extraction';
import { findOwnCorpora } from '../../corpus/settings/own-corpora';
import { readCorpusSettings } from '../../corpus/settings/settings';

/** The corpus that a folder is to be extracted to, and the settings to start from. */
export interface Target {
  out: string;
  /** Whether the run will update a corpus that is there. */
  exists: boolean;
  /** `meta` is absolute. */
  settings: ExtractionSettings;
}

const corpusNames = ['data.csv', 'contours.csv'];
/** A folder with such a name is a part of a project, whose corpus belongs beside it. */
const soundFolderName = /^(audio|wavs?|sounds?|recordings?)$/i;

/** Without `out`, proposes a corpus that was made from this folder, the `last` if it is one, or else a free name. */
export async function describeTarget(
  input: { folder: string; out?: string; last?: string },
  { files }: JobContext,
): Promise<Target> {
  const folder = resolve(input.folder);
  const homes = await homesOf(files, folder);
  const out = input.out ?? (await proposeCorpus(files, folder, homes, input.last));
  const exists = !!(await files.stat(out))?.size;
  const stored = exists ? (await readCorpusSettings(files, out)).extract : undefined;
  const meta = stored
    ? stored.meta && resolve(dirname(out), stored.meta)
    : await findAsync(
        homes.map((home) => join(home, 'meta.csv')),
        (path) => files.stat(path),
      );
  return { out, exists, settings: { ...(stored ?? defaultExtraction), meta } };
}

async function homesOf(files: Files, folder: string): Promise<string[]> {
  if (!soundFolderName.test(basename(folder))) return [folder];
  try {
    await files.stat(dirname(folder));
    return [dirname(folder), folder];
  } catch (error) {
    // A proposal is not worth asking for access to a folder.
    if (isFolderNotAllowed(error)) return [folder];
    throw error;
  }
}

async function proposeCorpus(files: Files, folder: string, homes: string[], last?: string): Promise<string> {
  const paths = homes.flatMap((home) => corpusNames.map((name) => join(home, name)));
  const own = await findOwnCorpora(files, folder, ({ extract }) => extract, last);
  return own.at(0) ?? (await findAsync(paths, async (path) => !(await files.stat(path)))) ?? paths[0];
}

async function findAsync(
  paths: string[],
  test: (path: string) => Promise<unknown>,
): Promise<string | undefined> {
  for (const path of paths) if (await test(path)) return path;
  return undefined;
}
