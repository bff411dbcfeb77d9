// The framing of MPEG audio. Frames carry no time, so seeking needs a walk over their headers.
import type { ByteSource } from '../../base/files';
import { AudioError, readBuffer } from './stream';

export interface FrameHeader {
  rateHz: number;
  channelCount: number;
  sampleCount: number;
  byteCount: number;
  /** The bits that all frames of a stream share. */
  signature: number;
}

export interface FrameRun {
  header: FrameHeader;
  /** In the file. */
  offsets: number[];
  frames: Buffer[];
}

const layer2Kilobits = [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384];
const layer3Kilobits = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const lowRateKilobits = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const fullRatesHz = [44100, 48000, 32000];
/** By the header's version: MPEG 2.5, reserved, MPEG 2, MPEG 1. */
const rateDivisors = [4, NaN, 2, 1];
/** Room for three of the longest frames. */
const lookAheadBytes = 9000;

export function headerAt(bytes: Buffer, offset: number): FrameHeader | undefined {
  if (bytes[offset] !== 0xff || bytes[offset + 1] < 0xe0 || offset + 4 > bytes.length) return undefined;
  const version = (bytes[offset + 1] >> 3) & 3;
  const layer = 4 - ((bytes[offset + 1] >> 1) & 3);
  const kilobits = (version < 3 ? lowRateKilobits : layer === 2 ? layer2Kilobits : layer3Kilobits)[
    bytes[offset + 2] >> 4
  ];
  const rateHz = fullRatesHz[(bytes[offset + 2] >> 2) & 3] / rateDivisors[version];
  if (!kilobits || !rateHz || (layer !== 2 && layer !== 3)) return undefined;
  const sampleCount = layer === 3 && version < 3 ? 576 : 1152;
  const byteCount = Math.floor((125 * kilobits * sampleCount) / rateHz) + ((bytes[offset + 2] >> 1) & 1);
  const channelCount = bytes[offset + 3] >> 6 === 3 ? 1 : 2;
  return { rateHz, channelCount, sampleCount, byteCount, signature: rateHz * 4 + layer };
}

/** Other data can look like a header, but hardly like three in a row. */
function startsRun(bytes: Buffer, offset: number, signature: number): boolean {
  for (let count = 0; count < 3 && offset < bytes.length; count++) {
    const header = headerAt(bytes, offset);
    if (header?.signature !== signature) return false;
    offset += header.byteCount;
  }
  return true;
}

/**
 * The whole frames from an offset on, a run for each read, passing over tags and other data between them.
 * Given an earlier header, a frame at the offset is believed even if a tag follows it.
 */
export async function* readFrames(
  source: ByteSource,
  from: number,
  readBytes: number,
  previous?: FrameHeader,
): AsyncGenerator<FrameRun> {
  while (from < source.size) {
    const bytes = await readBuffer(source, from, readBytes + lookAheadBytes);
    const [offsets, frames]: [number[], Buffer[]] = [[], []];
    let offset = 0;
    for (let isInStep = previous !== undefined; offset < Math.min(readBytes, bytes.length);) {
      const header = headerAt(bytes, offset);
      isInStep =
        header !== undefined &&
        offset + header.byteCount <= bytes.length &&
        ((isInStep && header.signature === previous?.signature) ||
          startsRun(bytes, offset, header.signature));
      if (header && isInStep) {
        if (previous && header.signature !== previous.signature) {
          throw new AudioError(
            'its sampling rate changes part of the way through. Convert it to WAV or FLAC',
          );
        }
        previous = header;
        offsets.push(from + offset);
        frames.push(bytes.subarray(offset, (offset += header.byteCount)));
      } else offset++;
    }
    if (previous && frames.length > 0) yield { header: previous, offsets, frames };
    from += Math.max(1, offset);
  }
}
