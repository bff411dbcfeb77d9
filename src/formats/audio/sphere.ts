import type { ByteSource } from '../../base/files';
import { openPcm, type Encoding } from './pcm';
import { OtherFormatError, readHeader, type SampleStream } from './stream';

const encodings = new Map<string, Encoding>([
  ['pcm', 'signed'],
  ['ulaw', 'mu-law'],
  ['mu-law', 'mu-law'],
  ['alaw', 'a-law'],
]);

/** NIST SPHERE, which is what the .WAV files of TIMIT really are. */
export async function openSphere(source: ByteSource): Promise<SampleStream> {
  const header = (await readHeader(source, 0, 1024)).toString('latin1');
  const field = (name: string): string | undefined =>
    new RegExp(`^${name} -\\w+ (\\S+)`, 'm').exec(header)?.[1];
  const count = (name: string, fallback: number): number => parseInt(field(name) ?? '') || fallback;
  const coding = field('sample_coding') ?? 'pcm';
  const encoding = encodings.get(coding);
  if (!encoding) throw new OtherFormatError();
  const channelCount = count('channel_count', 1);
  const sampleBytes = count('sample_n_bytes', encoding === 'signed' ? 2 : 1);
  return openPcm(source, {
    rateHz: count('sample_rate', 0),
    channelCount,
    encoding,
    sampleBytes,
    littleEndian: field('sample_byte_format') !== '10',
    offset: Math.max(1024, parseInt(header.slice(8, 16)) || 0),
    claimedBytes: count('sample_count', Infinity) * channelCount * sampleBytes,
  });
}
