import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { FolderNotAllowedError, InputError } from '../base/errors';
import type { ByteSource, Files } from '../base/files';
import { createCache } from './cache';
import { hashFile } from './content-hash';
import { physicalPath, replaceFile, updateFile, retryWhileInUse } from './replace';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EEXIST: 'a part of the path is a file, not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than the system allows',
  EBUSY: 'another program, such as Excel or a virus scanner, has it open. Close it there and try again',
  ELOCKED: 'Tunemap has been writing it for two minutes in another window or terminal',
  ELOOP: 'its symbolic links form a loop',
  ENAMETOOLONG: 'the name is too long',
  ERR_FS_FILE_TOO_LARGE: 'it is larger than 2 GB',
};

/** The machine's files or, given `allowedFolders`, only those that really lie inside them. */
export function createFiles(allowedFolders?: string[], cache = createCache()): Files {
  const roots = allowedFolders && Promise.all(allowedFolders.map(physicalPath));

  async function attempt<Result>(
    verb: string,
    path: string,
    work: () => Promise<Result> | Result,
  ): Promise<Result> {
    if (roots) await assertInside(await roots, path);
    try {
      return await work();
    } catch (error) {
      const cause = causes[(error as NodeJS.ErrnoException).code ?? ''];
      throw cause ? new InputError(`Cannot ${verb} ${path}: ${cause}.`) : error;
    }
  }

  return {
    read: (path) => attempt('read', path, () => readFile(path)),
    open: (path) => attempt('read', path, () => openSource(path)),
    openConverted: (path) =>
      attempt('read', path, async () => {
        const { convertedCopy } = await import('./ffmpeg');
        return openSource(await convertedCopy(path, await hashFile(path, cache)));
      }),
    stat: (path) => attempt('read', path, () => describe(path)),
    contentHash: (path) => attempt('read', path, () => hashFile(path, cache)),
    list: (folder) => attempt('list', folder, async () => (await walk(folder, '', new Set())).sort()),
    write: (path, content) => attempt('write', path, () => replaceFile(path, content)),
    update: (path, change) => attempt('write', path, () => updateFile(path, change)),
    remove: (path) => attempt('delete', path, () => retryWhileInUse(() => rm(path, { force: true }))),
  };
}

async function assertInside(roots: string[], path: string): Promise<void> {
  const physical = await physicalPath(path);
  const inside = roots.some((root) => {
    const steps = relative(root, physical);
    return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
  });
  if (!inside)
    throw new FolderNotAllowedError((await describe(physical))?.isFolder ? physical : dirname(physical));
}

async function describe(path: string): ReturnType<Files['stat']> {
  const info = await stat(path).catch(() => undefined);
  return info && { size: info.size, modifiedMs: info.mtimeMs, isFolder: info.isDirectory() };
}

/** Decoders read in many small steps, and a trip to Node's file threads takes longer than such a step. */
function openSource(path: string): ByteSource {
  let file = openSync(path, 'r');
  const { size } = fstatSync(file);
  return {
    size,
    read: (offset, length) =>
      promised(() => {
        const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
        return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, offset));
      }),
    close: () =>
      promised(() => {
        closeSync(file);
        // The system gives the number to the next file that is opened.
        file = NaN;
      }),
  };
}

function promised<Result>(work: () => Result): Promise<Result> {
  return new Promise((resolve) => resolve(work()));
}

async function walk(folder: string, prefix: string, visited: Set<string>): Promise<string[]> {
  // Linked folders are followed, and can lead back to where they started.
  const physical = await physicalPath(folder);
  if (visited.has(physical)) return [];
  visited.add(physical);

  const found: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = join(folder, entry.name);
    const isFolder = entry.isSymbolicLink() ? (await describe(path))?.isFolder : entry.isDirectory();
    found.push(isFolder ? await walk(path, `${prefix}${entry.name}/`, visited) : [prefix + entry.name]);
  }
  return found.flat();
}
