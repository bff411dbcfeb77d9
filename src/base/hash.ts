import { createHash } from 'node:crypto';

/** It tells contents apart and guards against nobody. Stored records hold its values, so it cannot change. */
export const hashAlgorithm = 'sha1';

type Part = string | NodeJS.ArrayBufferView;

/** The hash of these parts joined, in hexadecimal. `Files.contentHash` gives the same for a file of them. */
export function hashOf(...parts: Part[]): string {
  return hashOfParts(parts);
}

/** For more parts than a call can have arguments. */
export function hashOfParts(parts: readonly Part[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash(hashAlgorithm)).digest('hex');
}
