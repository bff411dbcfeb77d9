import { MPEGDecoder } from 'mpg123-decoder';
import type { ByteSource } from '../../base/files';
import { readFrames } from './mp3-frames';
import { framesPerEntry, indexFrames, withoutSummary, type FrameIndex } from './mp3-index';
import { AudioError, chunkBytes, type SampleStream } from './stream';

const rememberedIndexes = 16;

const indexes = new Map<string, FrameIndex>();

/** `stamp` changes whenever the file does. */
export async function openMp3(source: ByteSource, start: number, stamp: string): Promise<SampleStream> {
  const index = indexes.get(stamp) ?? (await indexFrames(source, start));
  indexes.set(stamp, index);
  if (indexes.size > rememberedIndexes) indexes.delete([...indexes.keys()][0]);

  const { header, sampleCount, damagedAt = Infinity } = index;
  const { rateHz, channelCount, sampleCount: frameLength } = header;
  const entryLength = framesPerEntry * frameLength;
  return {
    rateHz,
    channelCount,
    sampleCount,
    inPraat: index.inPraat,
    async *decode(first, end) {
      const entry = Math.max(0, Math.floor((first + index.delay) / entryLength) - 1);
      let position = entry * entryLength - index.delay;
      const decoder = new MPEGDecoder({ enableGapless: false });
      await decoder.ready;
      for await (const { frames } of readFrames(source, index.offsets[entry], chunkBytes / 4, header)) {
        const { channelData, samplesDecoded } = decoder.decodeFrames(frames.map(withoutSummary));
        // A frame that the decoder drops would pull the rest forward.
        if (samplesDecoded !== frames.length * frameLength) return;
        const channels = channelData
          .slice(0, channelCount)
          .map((all) => all.subarray(0, damagedAt - position));
        if (position < damagedAt) yield { position, channels };
        position += samplesDecoded;
        if (position >= damagedAt && end > damagedAt) {
          throw new AudioError(
            `it is damaged at ${(damagedAt / rateHz).toFixed(2)} s, so later times are unknown. Fetch a whole copy, or convert it to WAV and check its times`,
          );
        }
      }
    },
  };
}
