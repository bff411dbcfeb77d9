import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../src/base/errors';
import type { Files } from '../../src/base/files';
import { hashOf } from '../../src/base/hash';

const folder = resolve(import.meta.dirname, '../fixtures/audio');

export const audioFixtures = Object.fromEntries(
  readdirSync(folder)
    .filter((name) => name.startsWith('sweep'))
    .map((name) => [name, readFileSync(resolve(folder, name))]),
);

/** What every fixture holds. */
export function sweepAt(seconds: number): number {
  return 0.25 * Math.sin(2 * Math.PI * (200 * seconds + 50 * seconds ** 2));
}

/** File access that finds these bytes at any path, and counts how many are read. */
export function filesHolding(bytes: Uint8Array): Files & { bytesRead: number } {
  const files: any = {
    bytesRead: 0,
    stat: async () => ({ size: bytes.length, modifiedMs: 0, isFolder: false }),
    contentHash: async () => hashOf(bytes),
    openConverted: () => Promise.reject(new InputError('This format needs ffmpeg.')),
    open: async () => ({
      size: bytes.length,
      read: async (offset: number, length: number) => {
        const part = new Uint8Array(bytes.subarray(offset, offset + length));
        files.bytesRead += part.length;
        return part;
      },
      close: async () => undefined,
    }),
  };
  return files;
}
