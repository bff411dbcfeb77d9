// The hash of a file's content. A long recording is asked for once a minute of its sound, and read once.
import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Cache } from '../base/files';
import { hashAlgorithm } from '../base/hash';

/** Hashing this much takes no longer than looking a hash up. */
const smallFileBytes = 1 << 19;
const chunkBytes = 1 << 22;
const probeBytes = 1 << 12;
const probeCount = 5;
/** The coarsest clock of a file system, FAT's. A second change within one tick leaves the times as they were. */
const clockTickMs = 2000;

export async function hashFile(path: string, cache: Cache): Promise<string> {
  const file = openSync(path, 'r');
  try {
    const { dev, ino, size, mtimeMs, ctimeMs } = fstatSync(file);
    const whole = () => hashParts(file, spaced(Math.ceil(size / chunkBytes), chunkBytes), size, chunkBytes);
    if (size <= smallFileBytes || Math.abs(Date.now() - ctimeMs) < clockTickMs) return whole();
    // A copy can keep the size and the modification time, but no program can set the change time back.
    // Memory cards and some network drives have no change time, so pieces of the content are in the key too.
    const probeStarts = spaced(probeCount, Math.floor((size - probeBytes) / (probeCount - 1)));
    const probes = hashParts(file, probeStarts, size, probeBytes);
    return await cache.remember(['content hash', dev, ino, size, mtimeMs, ctimeMs, probes], whole);
  } finally {
    closeSync(file);
  }
}

const spaced = (count: number, step: number) => Array.from({ length: count }, (_, index) => index * step);

function hashParts(file: number, starts: number[], size: number, length: number): string {
  const hash = createHash(hashAlgorithm);
  const buffer = Buffer.allocUnsafe(Math.min(size, length));
  for (const start of starts) {
    const bytesRead = readSync(file, buffer, 0, buffer.length, start);
    hash.update(buffer.subarray(0, bytesRead));
  }
  return hash.digest('hex');
}
