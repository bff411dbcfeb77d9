import type { ByteSource } from '../../base/files';

export interface Block {
  /** Of the first sample, from the start of the recording. Negative for an encoder's lead-in. */
  position: number;
  channels: Float32Array[];
}

/** What each format provides. */
export interface SampleStream {
  rateHz: number;
  channelCount: number;
  /** Bounded by what the file holds, whatever its header claims. */
  sampleCount: number;
  /** Blocks in order, which may begin before `first` and run past `end`. */
  decode(first: number, end: number): AsyncIterable<Block>;
  /** Only if Praat reads the file on another clock. */
  inPraat?: PraatClock;
}

export interface PacketDecoder {
  /** The samples of each channel. */
  decode(packets: Buffer[]): Promise<Float32Array[]>;
  /** Leaves the decoder to the next stream. */
  release?(): void;
}

export interface PraatClock {
  /** How much later Praat places each sample. */
  lateSamples: number;
  /** The lengths that Praat may give the sound. */
  sampleCounts: number[];
}

/** Its message completes "Cannot read FILE: …". */
export class AudioError extends Error {}

/** The file may be whole, but none of our own decoders reads it. */
export class OtherFormatError extends Error {}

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

/** In place. */
export function amplify(channels: Float32Array[], gain: number): Float32Array[] {
  if (gain === 1) return channels;
  for (const samples of channels) for (let index = 0; index < samples.length; index++) samples[index] *= gain;
  return channels;
}

/** Averages into the first channel. */
export function mixChannels([mix, ...others]: Float32Array[]): Float32Array {
  for (const channel of others) for (let index = 0; index < mix.length; index++) mix[index] += channel[index];
  return amplify([mix], 1 / (others.length + 1))[0];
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
