// Where the frames of an MP3 lie, and how far their count can be trusted as a clock.
import type { ByteSource } from '../../base/files';
import { headerAt, readFrames, type FrameHeader } from './mp3-frames';
import { AudioError, readBuffer, type PraatClock } from './stream';

export interface FrameIndex {
  /** Of the first frame. */
  header: FrameHeader;
  /** The offset of every `framesPerEntry`th frame. */
  offsets: number[];
  /** Samples that coding added before the sound. */
  delay: number;
  sampleCount: number;
  /** The first sample whose time is unknown, because frames may be missing before it. */
  damagedAt?: number;
  inPraat: PraatClock;
}

/** What the encoder says that it wrote. A count is 0 if it is not given. */
interface Summary {
  frameCount: number;
  byteCount: number;
  delay: number;
  padding: number;
}

/** Also the run-up to a seek: a frame's data may begin 511 bytes back, and frames overlap. */
export const framesPerEntry = 32;
const decoderDelay = 529;
/** Praat drops this many samples from every MP3, whatever its header says, and plays the summary as a frame. */
const praatDelay = 625;
const indexingReadBytes = 1 << 20;
const noSummary: Summary = { frameCount: 0, byteCount: 0, delay: 0, padding: 0 };

export async function indexFrames(source: ByteSource, start: number): Promise<FrameIndex> {
  const { header, summary, hasSummary, offsets, frameCount, byteCount, framesBeforeJunk, isCutOff } =
    await walkFrames(source, start);
  const { rateHz, sampleCount: frameLength } = header;
  const { delay, padding } = summary;
  const samplesIn = (frames: number): number => Math.max(0, frames * frameLength - delay);
  const inPraat = {
    lateSamples: delay - praatDelay + (hasSummary ? frameLength : 0),
    // Its count of frames depends on the summary, and on the tags that follow the last frame.
    sampleCounts: [-2, -1, 0, 1].map((more) => (frameCount + more) * frameLength - praatDelay),
  };
  const index = { header, offsets, delay, inPraat, sampleCount: samplesIn(frameCount) };

  // With every frame there, junk has taken the place of none.
  if (summary.frameCount === frameCount)
    return { ...index, sampleCount: Math.max(0, index.sampleCount - padding) };
  if (framesBeforeJunk !== undefined) return { ...index, damagedAt: samplesIn(framesBeforeJunk) };
  // Encoders differ on whether the summary is a frame, so bytes must be missing too.
  if (!isCutOff && summary.frameCount > frameCount && summary.byteCount > byteCount) {
    const seconds = ((summary.frameCount - frameCount) * frameLength) / rateHz;
    throw new AudioError(
      `it is ${seconds.toFixed(2)} s shorter than its header says, so its times are unknown. Fetch a whole copy, or convert it to WAV and check its times`,
    );
  }
  return index;
}

async function walkFrames(source: ByteSource, start: number) {
  const offsets: number[] = [];
  let [frameCount, byteCount, end] = [0, 0, start];
  let first;
  let framesBeforeJunk: number | undefined;
  for await (const run of readFrames(source, start, indexingReadBytes)) {
    for (const [at, frame] of run.frames.entries()) {
      if (run.offsets[at] > end && framesBeforeJunk === undefined) {
        // A capture may begin anywhere, and files that were joined have tags between them.
        const isDamage = first ? !(await startsTag(source, end)) : await startsFrame(source, end);
        if (isDamage) framesBeforeJunk = frameCount;
      }
      end = run.offsets[at] + frame.length;
      byteCount += frame.length;
      const summary: Summary | undefined = first ? undefined : readSummary(frame);
      first ??= { header: run.header, summary: summary ?? noSummary, hasSummary: summary !== undefined };
      if (!summary && frameCount++ % framesPerEntry === 0) offsets.push(run.offsets[at]);
    }
  }
  if (!first) throw new AudioError('it is damaged, or cut off before the sound begins');
  const isCutOff = end < source.size && !(await startsTag(source, end));
  return { ...first, offsets, frameCount, byteCount, framesBeforeJunk, isCutOff };
}

async function startsTag(source: ByteSource, offset: number): Promise<boolean> {
  return /^(ID3|TAG|APETAGEX|LYRICSBEGIN)/.test((await readBuffer(source, offset, 11)).toString('latin1'));
}

async function startsFrame(source: ByteSource, offset: number): Promise<boolean> {
  return headerAt(await readBuffer(source, offset, 4), 0) !== undefined;
}

/** Joined files have summaries in the middle. Given one after a seek, the decoder would trim the sound by it. */
export function withoutSummary(frame: Buffer): Buffer {
  return readSummary(frame) ? Buffer.from(frame).fill(0, 4) : frame;
}

/** The Xing header, in a first frame that holds no sound, with LAME's count of the samples that it added. */
function readSummary(frame: Buffer): Summary | undefined {
  const match = /Xing|Info|VBRI/.exec(frame.toString('latin1', 0, 42));
  if (!match) return undefined;
  const flags = frame[match.index + 7];
  const extension = [4, 4, 100, 4].reduce(
    (offset, bytes, bit) => offset + ((flags >> bit) & 1) * bytes,
    match.index + 8,
  );
  if (match[0] === 'VBRI' || extension > frame.length || !(flags & 1)) return noSummary;
  const counts = {
    frameCount: frame.readUInt32BE(match.index + 8),
    byteCount: flags & 2 ? frame.readUInt32BE(match.index + 12) : 0,
  };
  if (extension + 24 > frame.length || frame[extension] === 0) return { ...noSummary, ...counts };
  const added = frame.readUIntBE(extension + 21, 3);
  return {
    ...counts,
    delay: (added >> 12) + decoderDelay,
    padding: Math.max(0, (added & 0xfff) - decoderDelay),
  };
}
