import type { ByteSource } from '../../base/files';
import { readBuffer } from './stream';

export interface Chunk {
  /** Of its content. */
  offset: number;
  length: number;
}

/** Far more than any program writes; a file of zeros would otherwise be walked eight bytes at a time. */
const maximumChunks = 1000;

/** The first chunk of each wanted name in a RIFF or IFF file. */
export async function findChunks(
  source: ByteSource,
  littleEndian: boolean,
  wanted: string[],
): Promise<Map<string, Chunk>> {
  const chunks = new Map<string, Chunk>();
  for (let count = 0, offset = 12; count < maximumChunks && chunks.size < wanted.length; count++) {
    const header = await readBuffer(source, offset, 8);
    if (header.length < 8) break;
    const name = header.toString('latin1', 0, 4);
    const length = littleEndian ? header.readUInt32LE(4) : header.readUInt32BE(4);
    if (wanted.includes(name) && !chunks.has(name)) chunks.set(name, { offset: offset + 8, length });
    offset += 8 + length;
    // Chunks of odd length should be padded with a zero, but some programs leave it out.
    if (length % 2 === 1 && !((await source.read(offset, 1))[0] >= 0x41)) offset++;
  }
  return chunks;
}

/** Editors append tags and markers of at most this size to a sound. */
const longestTrailerBytes = 1 << 16;
const trailerNames = /LIST|id3 |ID3 |cue |bext|iXML|_PMX/g;

/**
 * How many bytes from `offset` on are samples. A recorder that was stopped short leaves too small a size in
 * the header, so the size is believed only if what follows it is no sound.
 */
export async function soundBytes(
  source: ByteSource,
  offset: number,
  claimedBytes: number,
  littleEndian: boolean,
): Promise<number> {
  const claimedEnd = offset + claimedBytes;
  const startsTrailer = async (at: number): Promise<boolean> => {
    const header = await readBuffer(source, at, 8);
    if (header.length < 8) return claimedBytes > 0;
    const name = header.toString('latin1', 0, 4);
    const length = littleEndian ? header.readUInt32LE(4) : header.readUInt32BE(4);
    if (/^(ID3|APET)/.test(name) || (name.startsWith('TAG') && source.size - at === 128)) return true;
    return /^[\w ]{4}$/.test(name) && at + 8 + length <= source.size + 1;
  };
  if (claimedEnd >= source.size || (await startsTrailer(claimedEnd))) return claimedBytes;
  if (claimedBytes % 2 === 1 && (await startsTrailer(claimedEnd + 1))) return claimedBytes;

  const from = Math.max(claimedEnd, source.size - longestTrailerBytes);
  const tail = (await readBuffer(source, from, longestTrailerBytes)).toString('latin1');
  // Some programs fill the file's last block with zeros.
  if (claimedBytes > 0 && from === claimedEnd && /^\0*$/.test(tail)) return claimedBytes;
  for (const { index } of tail.matchAll(trailerNames))
    if (await startsTrailer(from + index)) return from + index - offset;
  return source.size - offset;
}
