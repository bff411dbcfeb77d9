import { FLACDecoder } from '@wasm-audio-decoders/flac';
import { sum } from 'd3-array';
import type { ByteSource } from '../../base/files';
import { asFirstFrame, readFrames, signatureAt, type FlacLayout, type Frame } from './flac-frames';
import {
  amplify,
  AudioError,
  chunkBytes,
  readHeader,
  seekOffset,
  type Block,
  type SampleStream,
} from './stream';

const maximumMetadataBlocks = 1000;
const maximumHeaderBytes = 16;
/** Silence packs so tightly that one chunk of the file can hold an hour. */
const longestRunSamples = 1 << 16;

/** A decoder takes longer to make than a short file does to decode, so all files share one. */
let sharedDecoder: FLACDecoder | undefined;

export async function openFlac(source: ByteSource, start: number): Promise<SampleStream> {
  const info = await readHeader(source, start + 8, 18);
  const offset = await skipMetadata(source, start + 4);
  const blockLength = info.readUInt16BE(2);
  const channelCount = ((info[12] >> 1) & 7) + 1;
  const sampleBits = ((info.readUInt16BE(12) >> 4) & 31) + 1;
  const layout: FlacLayout = {
    offset,
    blockLength,
    frameBytes: Math.max(
      info.readUIntBE(7, 3),
      Math.ceil((blockLength * channelCount * (sampleBits + 1)) / 8) + 64,
    ),
    signature: signatureAt(await source.read(offset, 4), 0),
  };
  const framesAt = (from: number, bytes = 0): Promise<Frame[]> =>
    readFrames(source, layout, from, bytes + 2 * layout.frameBytes + maximumHeaderBytes);

  const claimedCount = (info[13] & 15) * 2 ** 32 + info.readUInt32BE(14) || Infinity;
  const last = await findLastFrame(source, offset, framesAt);
  if (!last && offset < source.size)
    throw new AudioError('it is damaged, or cut off before the sound begins');
  return {
    rateHz: info.readUIntBE(10, 3) >> 4,
    channelCount,
    sampleCount: last ? Math.min(claimedCount, endOf(last)) : 0,
    async *decode(first, end) {
      const isEarly = async (from: number): Promise<boolean> => (await framesAt(from))[0]?.position <= first;
      const from = first === 0 ? offset : await seekOffset(offset, source.size, isEarly);
      for await (const run of runsBetween(framesAt, from, first, end)) yield await decodeRun(run, sampleBits);
    },
  };
}

type FrameReader = (from: number, bytes: number) => Promise<Frame[]>;

/** Runs of consecutive frames, since each call of the decoder has a cost of its own. */
async function* runsBetween(
  framesAt: FrameReader,
  from: number,
  first: number,
  end: number,
): AsyncGenerator<Frame[]> {
  for (let frames; (frames = await framesAt(from, chunkBytes)).length > 0;) {
    let run: Frame[] = [];
    for (const frame of frames) {
      if (frame.position >= end) {
        if (run.length > 0) yield run;
        return;
      }
      const last = run.at(-1);
      if (last && (endOf(last) !== frame.position || frame.position - run[0].position >= longestRunSamples)) {
        yield run;
        run = [];
      }
      if (endOf(frame) > first) run.push(frame);
      from = frame.offset + frame.bytes.length;
    }
    if (run.length > 0) yield run;
  }
}

function endOf({ position, length }: Frame): number {
  return position + length;
}

async function skipMetadata(source: ByteSource, offset: number): Promise<number> {
  for (let count = 0; count < maximumMetadataBlocks; count++) {
    const header = await readHeader(source, offset, 4);
    offset += 4 + header.readUIntBE(1, 3);
    if (header[0] & 128) return offset;
  }
  throw new AudioError('its header is damaged');
}

async function findLastFrame(
  source: ByteSource,
  offset: number,
  framesAt: FrameReader,
): Promise<Frame | undefined> {
  for (let from = source.size, bytes = chunkBytes / 4; from > offset; bytes = chunkBytes) {
    from = Math.max(offset, from - bytes);
    const last = (await framesAt(from, bytes)).at(-1);
    if (last) return last;
  }
  return undefined;
}

async function decodeRun(frames: Frame[], sampleBits: number): Promise<Block> {
  const decoder = (sharedDecoder ??= new FLACDecoder());
  await decoder.ready;
  // The decoder takes a jump in the frame numbers for lost frames.
  const { channelData, samplesDecoded, errors } = await decoder.decodeFrames(
    frames.map(({ bytes }) => asFirstFrame(bytes)),
  );
  if (errors.length > 0 || samplesDecoded !== sum(frames, ({ length }) => length)) {
    sharedDecoder = undefined;
    throw new AudioError('it is damaged');
  }
  // The library puts full scale at the largest positive value; other programs, and WAV, put it one higher.
  return { position: frames[0].position, channels: amplify(channelData, 1 - 2 ** (1 - sampleBits)) };
}
