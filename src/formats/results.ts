// Files that can be made again. One may replace an earlier result, and never a person's work.
import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import { InputError } from '../base/errors';
import type { Cache, Files } from '../base/files';

export interface Result {
  path: string;
  /** An iterable is read twice, the first time only for its start. */
  content: Parameters<Files['write']>[1];
}

interface Disk {
  files: Files;
  cache: Cache;
}

/** How a file starts that people do not write by hand: a figure, or a table that ends in a computed column. */
const computedStart =
  /^(\x89PNG|<svg \S+ width="[\d.]+pt"|[^\n]*,(\w*confidence|likeness|suggested,score|x,y|count|sd|semitones,hz)\n)/;
/** Most of a small file's time is spent waiting for the disk. */
const filesAtOnce = 16;
const startBytes = 1 << 16;
const chunkBytes = 1 << 22;

/** Writes all of them or, if one would replace somebody's work, none. `force` replaces whatever is there. */
export async function writeResults(
  disk: Disk,
  results: readonly Result[],
  { force = false, onProgress }: { force?: boolean; onProgress?: (fraction: number) => void } = {},
): Promise<void> {
  if (!force) for (const result of results) await assertReplaceable(disk, result);
  for (let first = 0; first < results.length; first += filesAtOnce) {
    onProgress?.(first / results.length);
    await Promise.all(results.slice(first, first + filesAtOnce).map((result) => writeResult(disk, result)));
  }
}

async function writeResult({ files, cache }: Disk, { path, content }: Result): Promise<void> {
  await files.write(path, content);
  // A device such as /dev/stdout has no size, and cannot be read back.
  if (!(await files.stat(path))?.size) return;
  for (const key of [placeKey(path), contentKey(await hashOfFile(files, path))])
    await cache.remember(key, () => true);
}

/** The cache knows what was written on this machine. A result from another is known by how it starts. */
async function assertReplaceable({ files, cache }: Disk, { path, content }: Result): Promise<void> {
  const info = await files.stat(path);
  if (!info?.size || info.isFolder) return;
  const hash = await hashOfFile(files, path);
  if (await isRemembered(cache, contentKey(hash))) return;
  const fresh = await wholeOrFirstPart(content);
  if (hash === createHash('sha1').update(fresh).digest('hex')) return;

  const wasWritten = await isRemembered(cache, placeKey(path));
  const kind = kindOf(fresh);
  if (!wasWritten && kind !== undefined && kind === kindOf(await startOfFile(files, path))) return;
  const cause = wasWritten ? 'has been changed since Tunemap wrote it' : 'is not an earlier result';
  throw new InputError(`${path} ${cause}, and would be replaced. Choose another name, or delete it first.`);
}

const placeKey = (path: string) => ['result at', resolve(path)];
const contentKey = (hash: string) => ['result with', hash];

/** A computation that fails leaves no entry behind. */
function isRemembered(cache: Cache, key: unknown[]): Promise<boolean> {
  return cache
    .remember<boolean>(key, () => Promise.reject(new Error('Not in the cache.')))
    .catch(() => false);
}

function kindOf(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, startBytes)).toString('latin1');
  // Git may have changed the line ends.
  return computedStart.exec(start.replace('\r\n', '\n'))?.[0];
}

async function wholeOrFirstPart(content: Result['content']): Promise<Uint8Array> {
  if (content instanceof Uint8Array) return content;
  if (typeof content === 'string') return Buffer.from(content);
  for await (const part of content) return Buffer.from(part);
  return new Uint8Array();
}

async function startOfFile(files: Files, path: string): Promise<Uint8Array> {
  const source = await files.open(path);
  return source.read(0, startBytes).finally(() => source.close());
}

async function hashOfFile(files: Files, path: string): Promise<string> {
  const source = await files.open(path);
  const hash = createHash('sha1');
  try {
    for (let offset = 0; offset < source.size; offset += chunkBytes)
      hash.update(await source.read(offset, chunkBytes));
  } finally {
    await source.close();
  }
  return hash.digest('hex');
}
