import type { ByteSource } from '../../base/files';
import { findChunks, soundBytes, type Chunk } from './chunks';
import { openPcm, type Encoding } from './pcm';
import { AudioError, OtherFormatError, readHeader, type SampleStream } from './stream';

const extensibleTag = 0xfffe;
const encodings: Record<number, Encoding | undefined> = { 1: 'signed', 3: 'float', 6: 'a-law', 7: 'mu-law' };

/** RIFF, its big-endian form RIFX, and its 64-bit forms RF64 and BW64. */
export async function openWav(source: ByteSource, signature: string): Promise<SampleStream> {
  const littleEndian = signature !== 'RIFX';
  const chunks = await findChunks(source, littleEndian, ['fmt ', 'data']);
  const [format, data] = [chunks.get('fmt '), chunks.get('data')];
  if (!format || !data) throw new AudioError('it is damaged, or cut off before the sound begins');

  const fields = await readHeader(source, format.offset, format.length >= 28 ? 28 : 16);
  const field = (offset: number, bytes: number): number =>
    littleEndian ? fields.readUIntLE(offset, bytes) : fields.readUIntBE(offset, bytes);
  const tag = field(0, 2) === extensibleTag && format.length >= 28 ? field(24, 4) : field(0, 2);
  const encoding = encodings[tag];
  if (!encoding) throw new OtherFormatError();
  const channelCount = field(2, 2);
  // Samples may be padded, as 24 bits in four bytes, and then only the frame's size tells.
  const sampleBytes = Math.max(Math.ceil(field(14, 2) / 8), Math.floor(field(12, 2) / channelCount));
  return openPcm(source, {
    rateHz: field(4, 4),
    channelCount,
    encoding: encoding === 'signed' && sampleBytes === 1 ? 'unsigned' : encoding,
    sampleBytes,
    littleEndian,
    offset: data.offset,
    claimedBytes: await dataBytes(source, signature, data),
  });
}

async function dataBytes(source: ByteSource, signature: string, data: Chunk): Promise<number> {
  const rest = source.size - data.offset;
  const isLong = signature.endsWith('64');
  // Past 4 GB the size has wrapped around or stuck at its largest value.
  if (!isLong && rest >= 2 ** 32) return rest;
  const claimed = isLong ? Number((await readHeader(source, 28, 8)).readBigUInt64LE()) : data.length;
  return soundBytes(source, data.offset, claimed, signature !== 'RIFX');
}
