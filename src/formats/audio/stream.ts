import type { ByteSource } from '../../base/files';

export interface Block {
  /** Of the first sample, from the start of the recording. Negative for an encoder's lead-in. */
  position: number;
  samples: Float32Array;
}

/** What each format provides. */
export interface SampleStream {
  rateHz: number;
  /** Bounded by what the file holds, whatever its header claims. */
  sampleCount: number;
  /** Blocks in order, which may begin before `first` and run past `end`. */
  decode(first: number, end: number): AsyncIterable<Block>;
}

/** Its message completes "Cannot read FILE: …". */
export class AudioError extends Error {}

export const chunkBytes = 1 << 16;

export async function readBuffer(source: ByteSource, offset: number, length: number): Promise<Buffer> {
  const bytes = await source.read(offset, length);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export async function readHeader(source: ByteSource, offset: number, length: number): Promise<Buffer> {
  const bytes = await readBuffer(source, offset, length);
  if (bytes.length < length) throw new AudioError('it is cut off before the sound begins');
  return bytes;
}

/** Averages into the first channel, times `gain`. */
export function mixChannels([mix = new Float32Array(), ...others]: Float32Array[], gain = 1): Float32Array {
  for (const channel of others) for (let index = 0; index < mix.length; index++) mix[index] += channel[index];
  const scale = gain / (others.length + 1);
  if (scale !== 1) for (let index = 0; index < mix.length; index++) mix[index] *= scale;
  return mix;
}

/** An offset less than a chunk before the last one at which `isEarly` holds, by bisection. */
export async function seekOffset(
  from: number,
  to: number,
  isEarly: (offset: number) => Promise<boolean>,
): Promise<number> {
  while (to - from > chunkBytes / 4) {
    const middle = Math.floor((from + to) / 2);
    if (await isEarly(middle)) from = middle;
    else to = middle;
  }
  return from;
}
