import { InputError, isInputError, messageOf } from '../../base/errors';
import type { Files } from '../../base/files';
import { limits } from '../../base/limits';
import { openStream } from './detect';
import { joinSamples, type Sound, type Stretch } from './sound';
import { AudioError, type SampleStream } from './stream';

const ratesHz = { lowest: 1000, highest: 1_000_000 };
/** A gigabyte of floats. */
const mostSamplesAtOnce = 2 ** 28;

/** An open recording. A stretch is clipped to its length, and is reached without decoding what comes before. */
export class Recording {
  readonly rateHz: number;
  readonly durationSeconds: number;

  constructor(
    readonly path: string,
    private readonly stream: SampleStream,
  ) {
    this.rateHz = stream.rateHz;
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
    const [first, end] = this.span(stretch);
    if (first >= end) return;
    let next = first;
    try {
      for await (const { position, samples } of this.stream.decode(first, end)) {
        if (position > next) break;
        const block = samples.subarray(next - position, end - position);
        next += block.length;
        if (block.length > 0) yield block;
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
  const source = await files.open(path);
  try {
    const recording = await openStream(source, path, () => files.contentHash(path))
      .then((stream) => new Recording(path, stream))
      .catch((error) => {
        throw explain(error, path);
      });
    return await use(recording);
  } finally {
    await source.close();
  }
}

export function readSound(files: Files, path: string, stretch?: Stretch): Promise<Sound> {
  return withRecording(files, path, (recording) => recording.read(stretch));
}
