import { counted } from '../../base/display-text';
import { InputError, isInputError, messageOf } from '../../base/errors';
import type { ByteSource, Files } from '../../base/files';
import { limits } from '../../base/limits';
import { openStream } from './detect';
import { joinSamples, type Sound, type Stretch } from './sound';
import { AudioError, mixChannels, OtherFormatError, type SampleStream } from './stream';

const ratesHz = { lowest: 1000, highest: 1_000_000 };
/** A gigabyte of floats. */
const mostSamplesAtOnce = 2 ** 28;
/** Scripts round times to the millisecond. */
const roundingSeconds = 0.00051;

/** An open recording. A stretch is clipped to its length, and is reached without decoding what comes before. */
export class Recording {
  readonly rateHz: number;
  readonly durationSeconds: number;
  readonly channelCount: number;

  constructor(
    readonly path: string,
    private readonly stream: SampleStream,
    /** Counted from 1. Without it, the channels are averaged. */
    readonly channel?: number,
  ) {
    this.rateHz = stream.rateHz;
    this.channelCount = stream.channelCount;
    this.durationSeconds = stream.sampleCount / stream.rateHz;
    if (!(this.rateHz >= ratesHz.lowest && this.rateHz <= ratesHz.highest)) {
      throw new AudioError(
        `its header gives a sampling rate of ${this.rateHz} Hz, and the limits are 1 kHz and 1 MHz`,
      );
    }
    if (this.durationSeconds > limits.recordingHours * 3600) {
      throw new AudioError(
        `it lasts more than ${limits.recordingHours} hours, which is the limit. Split it into parts`,
      );
    }
  }

  /** The same recording, reading only one of its channels. */
  onChannel(channel: number): Recording {
    if (Number.isInteger(channel) && channel >= 1 && channel <= this.channelCount)
      return new Recording(this.path, this.stream, channel);
    throw new InputError(
      `${this.path} has ${counted(this.channelCount, 'channel')}, so there is no channel ${channel}.`,
    );
  }

  /**
   * How much later than ours the times are in a TextGrid or Pitch file of this length. It is 0 unless the
   * length shows that Praat made it from an MP3.
   */
  praatLagSeconds(lengthSeconds: number): number {
    const { sampleCount, inPraat } = this.stream;
    const distance = (count: number): number => Math.abs(count / this.rateHz - lengthSeconds);
    const tolerance = Math.min(roundingSeconds, distance(sampleCount));
    return inPraat?.sampleCounts.some((count) => distance(count) < tolerance)
      ? inPraat.lateSamples / this.rateHz
      : 0;
  }

  async read(stretch?: Stretch): Promise<Sound> {
    const [first, end] = this.span(stretch);
    if (end - first > mostSamplesAtOnce) {
      const minutes = Math.floor(mostSamplesAtOnce / this.rateHz / 60);
      throw new InputError(
        `${this.path} is too long to use in one piece. Use stretches of under ${minutes} minutes.`,
      );
    }
    const blocks: Float32Array[] = [];
    for await (const block of this.blocks(stretch)) blocks.push(block);
    return { samples: joinSamples(blocks), rateHz: this.rateHz };
  }

  /** Consecutive samples, in blocks of any length that are the caller's to keep. Memory stays constant. */
  async *blocks(stretch?: Stretch): AsyncGenerator<Float32Array> {
    for await (const channels of this.channelBlocks(stretch))
      yield this.channel ? channels[this.channel - 1] : mixChannels(channels);
  }

  /** The same blocks, of every channel. */
  async *channelBlocks(stretch?: Stretch): AsyncGenerator<Float32Array[]> {
    const [first, end] = this.span(stretch);
    if (first >= end) return;
    let next = first;
    try {
      for await (const { position, channels } of this.stream.decode(first, end)) {
        if (position > next || channels.length !== this.channelCount) break;
        const block = channels.map((samples) => samples.subarray(next - position, end - position));
        next += block[0].length;
        if (block[0].length > 0) yield block;
        if (next === end) return;
      }
      // Closing the gap would shift every later time, and filling it would invent silence.
      throw new AudioError(`it is damaged at ${(next / this.rateHz).toFixed(2)} s`);
    } catch (error) {
      throw explain(error, this.path);
    }
  }

  private span(stretch?: Stretch): [first: number, end: number] {
    const sampleAt = (seconds: number): number =>
      Math.max(0, Math.min(this.stream.sampleCount, Math.round(seconds * this.rateHz)));
    return [sampleAt(stretch?.startSeconds ?? 0), sampleAt(stretch?.endSeconds ?? Infinity)];
  }
}

/** A decoder that is given damaged data may fail in any way. */
function explain(error: unknown, path: string): unknown {
  if (isInputError(error)) return error;
  const cause = error instanceof AudioError ? error.message : `it cannot be decoded (${messageOf(error)})`;
  return new InputError(`Cannot read ${path}: ${cause}.`, { cause: error });
}

/** Keeps the file open while `use` runs. */
export async function withRecording<Result>(
  files: Files,
  path: string,
  use: (recording: Recording) => Promise<Result> | Result,
): Promise<Result> {
  const sources = [await files.open(path)];
  const open = async (source: ByteSource): Promise<Recording> =>
    new Recording(path, await openStream(source, path, () => files.contentHash(path)));
  try {
    const recording = await open(sources[0])
      .catch(async (error) => {
        if (!(error instanceof OtherFormatError)) throw error;
        sources.push(await files.openConverted(path));
        return open(sources[1]);
      })
      .catch((error) => {
        throw explain(error, path);
      });
    return await use(recording);
  } finally {
    await Promise.all(sources.map((source) => source.close()));
  }
}

export function readSound(files: Files, path: string, stretch?: Stretch): Promise<Sound> {
  return withRecording(files, path, (recording) => recording.read(stretch));
}
