import type { ByteSource } from '../../base/files';
import { AudioError, type SampleStream } from './stream';

export type Encoding = 'signed' | 'unsigned' | 'float' | 'a-law' | 'mu-law';

/** Where and how a file keeps uncompressed samples. */
export interface PcmLayout {
  rateHz: number;
  channelCount: number;
  encoding: Encoding;
  sampleBytes: number;
  littleEndian: boolean;
  offset: number;
  claimedBytes: number;
}

type SampleReader = (view: DataView, offset: number, littleEndian: boolean) => number;

const blockBytes = 1 << 18;
const mostChannels = 256;

// ITU-T G.711.
function expandMuLaw(code: number): number {
  const bits = ~code;
  const magnitude = ((((bits & 15) << 3) + 132) << ((bits >> 4) & 7)) - 132;
  return (bits & 128 ? -magnitude : magnitude) / 2 ** 15;
}

function expandALaw(code: number): number {
  const bits = code ^ 0x55;
  const segment = (bits >> 4) & 7;
  const step = ((bits & 15) << 4) + 8;
  const magnitude = segment === 0 ? step : (step + 256) << (segment - 1);
  return (bits & 128 ? magnitude : -magnitude) / 2 ** 15;
}

/** The top 32 bits are more than a float keeps. */
function wideReader(sampleBytes: number): SampleReader {
  return (view, offset, little) =>
    view.getInt32(little ? offset + sampleBytes - 4 : offset, little) / 2 ** 31;
}

/** One sample that is not a number would spread through every filter. */
function finite(value: number): number {
  return Number.isFinite(Math.fround(value)) ? value : 0;
}

const readers: Record<string, SampleReader | undefined> = {
  'unsigned 1': (view, offset) => (view.getUint8(offset) - 128) / 2 ** 7,
  'signed 1': (view, offset) => view.getInt8(offset) / 2 ** 7,
  'signed 2': (view, offset, little) => view.getInt16(offset, little) / 2 ** 15,
  'signed 3': (view, offset, little) =>
    (view.getInt16(little ? offset + 1 : offset, little) * 256 +
      view.getUint8(little ? offset : offset + 2)) /
    2 ** 23,
  ...Object.fromEntries([4, 5, 6, 7, 8].map((bytes) => [`signed ${bytes}`, wideReader(bytes)])),
  'float 4': (view, offset, little) => finite(view.getFloat32(offset, little)),
  'float 8': (view, offset, little) => finite(view.getFloat64(offset, little)),
  'a-law 1': (view, offset) => expandALaw(view.getUint8(offset)),
  'mu-law 1': (view, offset) => expandMuLaw(view.getUint8(offset)),
};

function toChannels(bytes: Uint8Array, layout: PcmLayout, read: SampleReader): Float32Array[] {
  const { channelCount, sampleBytes, littleEndian } = layout;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const frameBytes = channelCount * sampleBytes;
  return Array.from({ length: channelCount }, (_, channel) => {
    const samples = new Float32Array(Math.floor(bytes.length / frameBytes));
    for (let index = 0, offset = channel * sampleBytes; index < samples.length; index++, offset += frameBytes)
      samples[index] = read(view, offset, littleEndian);
    return samples;
  });
}

export function openPcm(source: ByteSource, layout: PcmLayout): SampleStream {
  const { rateHz, channelCount, encoding, sampleBytes, offset, claimedBytes } = layout;
  if (!(channelCount >= 1)) throw new AudioError('its header is damaged: it gives no channels');
  if (channelCount > mostChannels)
    throw new AudioError(`its header gives ${channelCount} channels, and the limit is ${mostChannels}`);
  const read = readers[`${encoding} ${sampleBytes}`];
  if (!read)
    throw new AudioError(`its header is damaged: it gives ${encoding} samples of ${sampleBytes} bytes`);
  const frameBytes = channelCount * sampleBytes;
  const blockLength = Math.ceil(blockBytes / frameBytes);
  return {
    rateHz,
    channelCount,
    sampleCount: Math.max(0, Math.floor(Math.min(claimedBytes, source.size - offset) / frameBytes)),
    async *decode(first, end) {
      for (let position = first; position < end; position += blockLength) {
        const length = Math.min(blockLength, end - position);
        const bytes = await source.read(offset + position * frameBytes, length * frameBytes);
        yield { position, channels: toChannels(bytes, layout, read) };
      }
    },
  };
}
