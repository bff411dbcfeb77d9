// Writing a file whole or not at all, also while others write it.
import { randomUUID } from 'node:crypto';
import { channel } from 'node:diagnostics_channel';
import type { Stats } from 'node:fs';
import {
  access,
  constants,
  mkdir,
  open,
  readFile,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
  type FileHandle,
} from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import pRetry from 'p-retry';
import { InputError } from '../base/errors';
import type { Files } from '../base/files';
import { withLock } from './lock';
import { withTemporary } from './temporary';

type Content = Parameters<Files['write']>[1];

/** Tells of each half-written file's path, for whoever may stop this thread. */
export const unfinishedFiles = channel('tunemap:unfinished-file');

/** A virus scanner or an indexer lets go of a file within moments. Excel does not. */
const heldFileWaitMs = 5000;
/** Attempts under the lock, which fail only because of a program that does not take it. */
const lockedAttempts = 5;

class ChangedMeanwhile extends InputError {}

/** The path with its symbolic links followed, as far as it exists. */
export async function physicalPath(path: string): Promise<string> {
  const absolute = resolve(path);
  const parent = dirname(absolute);
  return realpath(absolute).catch(async () =>
    parent === absolute ? absolute : join(await physicalPath(parent), basename(absolute)),
  );
}

export function replaceFile(path: string, content: Content): Promise<void> {
  return writeBeside(path, content, (unfinished, target) =>
    retryWhileInUse(() => rename(unfinished, target)),
  );
}

/**
 * See `Files.update`. The first attempt locks only to put its result in place, so that a long job holds up
 * nobody. Later ones lock throughout, so that every writer gets its turn.
 */
export async function updateFile<Result>(
  path: string,
  change: (bytes: Uint8Array | undefined, write: (content: Content) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const target = await physicalPath(path);

  async function attempt(inTurn: (work: () => Promise<void>) => Promise<void>): Promise<Result> {
    const before = await readIfThere(target);
    const putInPlace = async (unfinished: string): Promise<void> => {
      const now = await readIfThere(target);
      if (before && now ? !before.equals(now) : before !== now)
        throw new ChangedMeanwhile(
          `Another program keeps changing ${path}, so it was left as it is. Try again.`,
        );
      await rename(unfinished, target);
    };
    return change(before, (content) =>
      writeBeside(path, content, (unfinished) => inTurn(() => retryWhileInUse(() => putInPlace(unfinished)))),
    );
  }

  return pRetry(
    (count) =>
      count === 1
        ? attempt((work) => withLock(target, work))
        : withLock(target, () => attempt((work) => work())),
    { retries: lockedAttempts, minTimeout: 0, shouldRetry: ({ error }) => error instanceof ChangedMeanwhile },
  );
}

function readIfThere(path: string): Promise<Buffer | undefined> {
  return retryWhileInUse(() => readFile(path)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return undefined;
  });
}

/** write-file-atomic does the same, but takes the short write of a full disk for a whole one. */
async function writeBeside(
  path: string,
  content: Content,
  putInPlace: (unfinished: string, target: string) => Promise<void>,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing) {
    // Renaming would replace a read-only file, or a device such as /dev/stdout, without complaint.
    if ((existing.mode & 0o222) === 0) throw new InputError(`Cannot write ${path}: it is read-only.`);
    await access(path, constants.W_OK);
    if (!existing.isFile()) return writeFile(path, content);
  }
  const target = await physicalPath(path);
  // Windows refuses to make a drive's root, even where it is there already.
  if (!(await stat(dirname(target)).catch(() => undefined))?.isDirectory())
    await mkdir(dirname(target), { recursive: true });
  const unfinished = join(dirname(target), `.tunemap-${randomUUID()}.tmp`);
  unfinishedFiles.publish(unfinished);
  await withTemporary(
    unfinished,
    () => open(unfinished, 'wx', existing && 0o600),
    async (handle) => {
      try {
        await fill(handle, content, existing).finally(() => handle.close());
        await putInPlace(unfinished, target);
      } catch (error) {
        await rm(unfinished, { force: true });
        throw error;
      }
    },
  );
}

async function fill(handle: FileHandle, content: Content, existing?: Stats): Promise<void> {
  await writeFile(handle, content);
  if (existing) await copyOwnership(handle, existing);
  await handle.sync();
}

/** Only root may give a file away, but any member of a group may give it to that group. */
async function copyOwnership(handle: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  const made = await handle.stat();
  if (made.uid !== uid || made.gid !== gid) {
    await handle
      .chown(uid, gid)
      .catch(() => handle.chown(-1, gid))
      .catch(() => undefined);
  }
  // A network drive or memory stick gives all its files one mode, and may refuse to set it.
  if (made.mode !== mode) await handle.chmod(mode);
}

/** Windows refuses to replace a file that another program has open, and says that permission is denied. */
export function retryWhileInUse<Result>(work: () => Promise<Result>): Promise<Result> {
  const attempt = (): Promise<Result> =>
    work().catch((error: NodeJS.ErrnoException) => {
      const isRefused = error.syscall === 'rename' && (error.code === 'EPERM' || error.code === 'EACCES');
      throw isRefused && process.platform === 'win32' ? Object.assign(error, { code: 'EBUSY' }) : error;
    });
  return pRetry(attempt, {
    retries: Infinity,
    minTimeout: 10,
    maxTimeout: 250,
    maxRetryTime: heldFileWaitMs,
    shouldRetry: ({ error }) => (error as NodeJS.ErrnoException).code === 'EBUSY',
  });
}
