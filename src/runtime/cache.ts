// Entries are many and small, and a call that waits takes a fraction of the time of one that returns a promise.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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
    has: (key) => Promise.resolve(readEntry(pathOf(key)) !== undefined),
    async remember<Value>(key: readonly unknown[], compute: () => Promise<Value> | Value): Promise<Value> {
      const path = pathOf(key);
      const entry = readEntry(path);
      if (entry) return entry.value as Value;
      const value = await compute();
      writeEntry(path, value);
      return value;
    },
  };
}

function checksum(content: string | Uint8Array): Buffer {
  return createHash('sha1').update(content).digest();
}

function readEntry(path: string): { value: unknown } | undefined {
  if (!existsSync(path)) return undefined;
  try {
    const bytes = readFileSync(path);
    const body = bytes.subarray(checksumBytes);
    return checksum(body).equals(bytes.subarray(0, checksumBytes)) ? { value: deserialize(body) } : undefined;
  } catch {
    return undefined;
  }
}

function writeEntry(path: string, value: unknown): void {
  try {
    const body = serialize(value);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, Buffer.concat([checksum(body), body]));
  } catch {
    // A cache that cannot be written only costs time.
  }
}
