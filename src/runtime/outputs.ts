import { createHash } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../base/errors';
import type { Cache, Files } from '../base/files';
import { hashAlgorithm, hashOf } from '../base/hash';
import {
  WouldReplaceError,
  type Output,
  type OutputOptions,
  type Outputs,
  type PlannedOutput,
} from '../base/outputs';
import type { Environment } from './environment';

/** Most of a small file's time is spent waiting for the disk. */
const filesAtOnce = 16;
/** Larger files are neither models nor in git. */
const mostBytesToRead = 2 ** 29;
const settingsName = 'tunemap.json';

/** The cache's record that Tunemap wrote a file of this content. */
const writtenKey = (hash: string) => ['result with', hash];

export function createOutputs(files: Files, cache: Cache, overwrite?: Environment['overwrite']): Outputs {
  async function check(planned: readonly PlannedOutput[], { sources = [] }: OutputOptions = {}) {
    const existing: PlannedOutput[] = [];
    for (const output of planned) {
      if (basename(output.path).toLowerCase() === settingsName)
        throw new InputError(`${settingsName} is the name of a corpus's settings. Choose another name.`);
      // A device such as /dev/stdout has no size.
      const info = await files.stat(output.path);
      if (info?.size && !info.isFolder) existing.push(output);
    }
    if (existing.length === 0) return;
    await refuseSources(existing, sources);
    if (overwrite === true) return;

    const agreed = new Set(overwrite?.map((path) => resolve(path)));
    const isCommitted = committedTest(files);
    const irreplaceable: string[] = [];
    for (const output of existing) {
      const { path } = output;
      if (!(agreed.has(resolve(path)) || (await isOwn(output)) || (await isCommitted(path))))
        irreplaceable.push(path);
    }
    if (irreplaceable.length > 0) throw new WouldReplaceError(irreplaceable);
  }

  async function isOwn({ path, content, isUnchanged }: PlannedOutput): Promise<boolean> {
    const hash = await files.contentHash(path);
    if (await cache.has(writtenKey(hash))) return true;
    if (content !== undefined && hash === (await hashOfContent(content))) return true;
    return isUnchanged !== undefined && isUnchanged(await readUnlessHuge(files, path));
  }

  async function writeOne({ path, content, isUnchanged }: Output): Promise<void> {
    const hash = createHash(hashAlgorithm);
    if (isWhole(content)) hash.update(content);
    await files.write(path, isWhole(content) ? content : passing(content, (part) => hash.update(part)));
    if (!isUnchanged) await cache.remember(writtenKey(hash.digest('hex')), () => true);
  }

  return {
    check,
    async write(outputs, options = {}) {
      await check(outputs, options);
      for (let first = 0; first < outputs.length; first += filesAtOnce) {
        options.onProgress?.(first / outputs.length);
        await Promise.all(outputs.slice(first, first + filesAtOnce).map(writeOne));
      }
    },
  };
}

/** A file can be reached through a link, or in another case. */
async function refuseSources(existing: readonly PlannedOutput[], sources: readonly string[]): Promise<void> {
  if (sources.length === 0) return;
  const real = new Set(await Promise.all(sources.map((path) => realpath(path).catch(() => undefined))));
  for (const { path } of existing) {
    if (real.has(await realpath(path)))
      throw new InputError(`The result would replace ${path}, which it is made from. Choose another place.`);
  }
}

/** Asks git once for each folder. */
function committedTest(files: Files): (path: string) => Promise<boolean> {
  const folders = new Map<string, Map<string, string>>();
  return async (path) => {
    const real = await realpath(path);
    const folder = dirname(real);
    const blobs = folders.get(folder) ?? (await (await import('./git')).committedBlobs(folder));
    folders.set(folder, blobs);
    const id = blobs.get(basename(real));
    if (id === undefined) return false;
    const bytes = Buffer.from(await readUnlessHuge(files, path));
    // Git may have changed the line ends. Its own comparison would run the repository's filter programs.
    const withLineFeeds = () => Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    return isBlob(bytes, id) || (!bytes.includes(0) && isBlob(withLineFeeds(), id));
  };
}

function isBlob(bytes: Uint8Array, id: string): boolean {
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === id;
}

async function readUnlessHuge(files: Files, path: string): Promise<Uint8Array> {
  return ((await files.stat(path))?.size ?? 0) < mostBytesToRead ? files.read(path) : new Uint8Array();
}

function isWhole(content: Output['content']): content is string | Uint8Array {
  return typeof content === 'string' || content instanceof Uint8Array;
}

async function hashOfContent(content: Output['content']): Promise<string> {
  if (isWhole(content)) return hashOf(content);
  const hash = createHash(hashAlgorithm);
  for await (const part of content) hash.update(part);
  return hash.digest('hex');
}

async function* passing(parts: AsyncIterable<string>, see: (part: string) => void): AsyncGenerator<string> {
  for await (const part of parts) {
    see(part);
    yield part;
  }
}
