import { MPEGDecoder } from 'mpg123-decoder';
import type { ByteSource } from '../../base/files';
import { readFrames } from './mp3-frames';
import { framesPerEntry, indexFrames, type FrameIndex } from './mp3-index';
import { AudioError, chunkBytes, mixChannels, type SampleStream } from './stream';

const rememberedIndexes = 16;

const indexes = new Map<string, FrameIndex>();

/** `stamp` changes whenever the file does. */
export async function openMp3(source: ByteSource, start: number, stamp: string): Promise<SampleStream> {
  const index = indexes.get(stamp) ?? (await indexFrames(source, start));
  indexes.set(stamp, index);
  if (indexes.size > rememberedIndexes) indexes.delete([...indexes.keys()][0]);

  const { rateHz, sampleCount, damagedAt = Infinity } = index;
  const entryLength = framesPerEntry * index.frameLength;
  return {
    rateHz,
    sampleCount,
    async *decode(first, end) {
      const entry = Math.max(0, Math.floor((first + index.delay) / entryLength) - 1);
      let position = entry * entryLength - index.delay;
      const decoder = new MPEGDecoder({ enableGapless: false });
      await decoder.ready;
      for await (const { frames } of readFrames(source, index.offsets[entry], chunkBytes / 4)) {
        const samples = mixChannels(decoder.decodeFrames(frames).channelData);
        // The frames keep the time, because the decoder drops a first frame that is a joined file's summary.
        position += frames.length * index.frameLength;
        const from = position - samples.length;
        if (from < damagedAt) yield { position: from, samples: samples.subarray(0, damagedAt - from) };
        if (position >= damagedAt && end > damagedAt) {
          throw new AudioError(
            `it is damaged at ${(damagedAt / rateHz).toFixed(2)} s, so later times are unknown. Fetch a whole copy, or convert it to WAV and check its times`,
          );
        }
      }
    },
  };
}
