import type { ByteSource } from '../../base/files';
import { findChunks, soundBytes } from './chunks';
import { openPcm, type PcmLayout } from './pcm';
import { AudioError, OtherFormatError, readHeader, type SampleStream } from './stream';

const compressions = new Map<string, Partial<PcmLayout>>([
  ['none', {}],
  ['twos', {}],
  ['in24', {}],
  ['in32', {}],
  ['sowt', { littleEndian: true }],
  ['raw ', { encoding: 'unsigned' }],
  ['fl32', { encoding: 'float', sampleBytes: 4 }],
  ['fl64', { encoding: 'float', sampleBytes: 8 }],
  ['alaw', { encoding: 'a-law', sampleBytes: 1 }],
  ['ulaw', { encoding: 'mu-law', sampleBytes: 1 }],
]);

/** AIFF, and AIFF-C, which adds the name of a compression. */
export async function openAiff(source: ByteSource, isCompressed: boolean): Promise<SampleStream> {
  const chunks = await findChunks(source, false, ['COMM', 'SSND']);
  const [common, data] = [chunks.get('COMM'), chunks.get('SSND')];
  if (!common || !data) throw new AudioError('it is damaged, or cut off before the sound begins');

  const fields = await readHeader(source, common.offset, isCompressed ? 22 : 18);
  const name = isCompressed ? fields.toString('latin1', 18, 22).toLowerCase() : 'none';
  const compression = compressions.get(name);
  if (!compression) throw new OtherFormatError();
  const skippedBytes = 8 + (await readHeader(source, data.offset, 4)).readUInt32BE();
  const channelCount = fields.readUInt16BE(0);
  const sampleBytes = compression.sampleBytes ?? Math.ceil(fields.readUInt16BE(6) / 8);
  const offset = data.offset + skippedBytes;
  return openPcm(source, {
    // The rate is an 80-bit float: a biased exponent, then a mantissa with its leading bit.
    rateHz: fields.readUInt32BE(10) * 2 ** (fields.readUInt16BE(8) - 16383 - 31),
    channelCount,
    encoding: 'signed',
    sampleBytes,
    littleEndian: false,
    offset,
    claimedBytes: await soundBytes(
      source,
      offset,
      fields.readUInt32BE(2) * channelCount * sampleBytes,
      false,
    ),
    ...compression,
  });
}
