import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import envPaths from 'env-paths';
import type { Cache } from '../base/files';

const checksumBytes = 20;

export function cacheFolder(): string {
  return process.env.TUNEMAP_CACHE ?? envPaths('tunemap', { suffix: '' }).cache;
}

export function createCache(folder = cacheFolder()): Cache {
  function pathOf(key: readonly unknown[]): string {
    const name = checksum(JSON.stringify(key)).toString('hex');
    return join(folder, 'results', name.slice(0, 2), name.slice(2));
  }

  return {
    has: async (key) => (await readEntry(pathOf(key)).catch(() => undefined)) !== undefined,
    async remember<Value>(key: readonly unknown[], compute: () => Promise<Value> | Value): Promise<Value> {
      const path = pathOf(key);
      const entry = await readEntry(path).catch(() => undefined);
      if (entry) return entry.value as Value;
      const value = await compute();
      // A cache that cannot be written only costs time.
      await writeEntry(path, value).catch(() => undefined);
      return value;
    },
  };
}

function checksum(content: string | Uint8Array): Buffer {
  return createHash('sha1').update(content).digest();
}

async function readEntry(path: string): Promise<{ value: unknown } | undefined> {
  const bytes = await readFile(path);
  const body = bytes.subarray(checksumBytes);
  if (!checksum(body).equals(bytes.subarray(0, checksumBytes))) return undefined;
  return { value: deserialize(body) };
}

async function writeEntry(path: string, value: unknown): Promise<void> {
  const body = serialize(value);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(path, [checksum(body), body]);
}
