import { renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { hashOf } from '../../src/base/hash';
import { createCache } from '../../src/runtime/cache';
import { createFiles } from '../../src/runtime/files';
import { folderWith } from '../support/folders';

afterEach(() => vi.useRealTimers());

test.each([1000, 9_000_000])('a file of %i bytes is known by content, not by size and time', async (size) => {
  // Hashes are remembered only for files that were not changed a moment ago.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  const files = createFiles(undefined, createCache(folderWith()));
  const path = join(folderWith(), 'take.wav');
  const bytes = new Uint8Array(size);
  for (const sample of [1, 2]) {
    bytes[Math.floor(size / 7)] = sample;
    writeFileSync(`${path}.new`, bytes);
    utimesSync(`${path}.new`, 1000, 1000);
    renameSync(`${path}.new`, path);
    expect(await files.contentHash(path)).toBe(hashOf(bytes));
    expect(await files.contentHash(path)).toBe(hashOf(bytes));
  }
  renameSync(path, `${path}.renamed`);
  expect(await files.contentHash(`${path}.renamed`)).toBe(hashOf(bytes));
  await expect(files.contentHash(path)).rejects.toThrow('there is no such file');
});
