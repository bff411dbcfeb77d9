// Git records no renames. It guesses them from lines that are alike, and misses one that is not staged yet or
// that comes with many new labels. A corpus is then known by its rows.
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { isInputError } from '../base/errors';
import { likenessOfCorpora } from '../corpus/keys/likeness';
import { parseCorpus } from '../corpus/table/corpus';
import { literally, parseRawDiff } from './run-git';

/** As for git's own guess. */
const leastLikeness = 0.5;

/** What this needs of a `GitFile`. */
interface TrackedFile {
  root: string;
  path: string;
  find(name: string): Promise<string | undefined>;
  readBlob(id: string): Promise<Uint8Array>;
  git(args: string[]): Promise<Buffer>;
  lines(args: string[]): Promise<string[]>;
}

export interface Rename {
  /** From the top of the work tree, with `/`. */
  from: string;
  /** Undefined if the rename is not committed yet. */
  commit?: string;
}

/** The names that a file had before, the latest first. */
export async function findRenames(file: TrackedFile): Promise<Rename[]> {
  const renames: Rename[] = [];
  let [path, start] = [file.path, 'HEAD'];
  if (!(await file.find(`HEAD:${path}`))) {
    const from = (await file.find('HEAD')) && (await renamedFrom(file, ['diff-index', 'HEAD']));
    if (!from) return [];
    renames.push({ from });
    path = from;
  }
  for (;;) {
    const options = [
      '-1',
      '--diff-filter=A',
      '--no-renames',
      '--no-show-signature',
      '--no-patch',
      '--format=%H %P',
    ];
    const [added = ''] = await file.lines([
      '-c',
      'log.follow=false',
      'log',
      ...options,
      start,
      '--',
      literally(path),
    ]);
    const [commit, parent] = added.split(' ');
    const read = async (): Promise<Uint8Array> => file.git(['cat-file', 'blob', `${commit}:${path}`]);
    const from = parent && (await renamedFrom(file, ['diff-tree', '-r', parent, commit], path, read));
    if (!from) return renames;
    renames.push({ from, commit });
    [path, start] = [from, parent];
  }
}

/** The name that `path` has on the old side of a git diff. By default the new side is the work tree. */
export async function renamedFrom(
  file: TrackedFile,
  diff: string[],
  path = file.path,
  read: () => Promise<Uint8Array | undefined> = () => readFile(join(file.root, path)).catch(() => undefined),
): Promise<string | undefined> {
  const endings = new Set(['.csv', '.tsv', '.txt', extname(path) || '.csv']);
  const tables = [
    ...[...endings].map((ending) => `:(icase)*${ending}`),
    literally(path),
    ':(exclude)*.maps/*',
  ];
  const output = await file.git([...diff, '--find-renames', '--raw', '-z', '--no-abbrev', '--', ...tables]);
  const changes = parseRawDiff(output.toString());
  const guess = changes.find(({ renamedTo }) => renamedTo?.normalize() === path.normalize());
  if (guess) return guess.path;

  // Transcripts are .txt files too, and can be thousands.
  const gone = changes.filter((change) => change.isDeleted && /\.[ct]sv$/i.test(change.path));
  const corpus = gone.length > 0 ? asCorpus(await read()) : undefined;
  if (!corpus) return undefined;
  let best: { path?: string; likeness: number } = { likeness: leastLikeness };
  for (const { path: candidate, before } of gone) {
    const old = before && asCorpus(await file.readBlob(before));
    const likeness = old ? likenessOfCorpora(old, corpus) : 0;
    if (likeness > best.likeness) best = { path: candidate, likeness };
  }
  return best.path;
}

function asCorpus(bytes: Uint8Array | undefined): ReturnType<typeof parseCorpus> | undefined {
  try {
    return bytes && parseCorpus(bytes, '');
  } catch (error) {
    if (!isInputError(error)) throw error;
    return undefined;
  }
}
