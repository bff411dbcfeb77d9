import { createHash } from 'node:crypto';

/** It tells contents apart and guards against nobody. Stored records hold its values, so it cannot change. */
export const hashAlgorithm = 'sha1';

/** The hash of these parts joined, in hexadecimal. `Files.contentHash` gives the same for a file of them. */
export function hashOf(...parts: (string | NodeJS.ArrayBufferView)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash(hashAlgorithm)).digest('hex');
}
