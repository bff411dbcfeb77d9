// Polyphase resampling with a windowed sinc. Output sample i lies at time i / rate, with no delay.
import { joinSamples, type Sound } from '../formats/audio/sound';
import { withScratch } from '../numeric/arena';
import kernel from '../numeric/compiled/resample';

/** With these, the response is flat to 0.8 of the lower Nyquist frequency and 70 dB down just past it. */
const zeroCrossings = 24;
const cutoff = 0.92;
/** Rates with no small common divisor round each position down to one of this many. */
const mostFilters = 1024;
const sliceLength = 1 << 16;

interface FilterBank {
  up: number;
  down: number;
  taps: number;
  filterCount: number;
  filters: Float32Array;
}

const banks = new Map<string, FilterBank>();

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

function designBank(fromHz: number, toHz: number): FilterBank {
  const divisor = greatestCommonDivisor(fromHz, toHz);
  const [up, down] = [toHz / divisor, fromHz / divisor];
  const narrowing = Math.min(1, up / down);
  const taps = 8 * Math.ceil(zeroCrossings / narrowing / 4);
  const filterCount = Math.min(up, mostFilters);
  const filters = new Float32Array(filterCount * taps);
  for (let index = 0; index < filters.length; index++) {
    const distance = (index % taps) - (taps / 2 - 1) - Math.floor(index / taps) / filterCount;
    const angle = Math.PI * distance * narrowing * cutoff;
    const cosine = Math.cos((2 * Math.PI * distance) / taps);
    const blackman = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
    filters[index] = narrowing * cutoff * (angle === 0 ? 1 : Math.sin(angle) / angle) * blackman;
  }
  return { up, down, taps, filterCount, filters };
}

class Resampler {
  private readonly bank: FilterBank;
  /** The input from the first tap of the next output sample on. */
  private pending: Float32Array;
  private phase = 0;

  constructor(fromHz: number, toHz: number) {
    const key = `${fromHz} ${toHz}`;
    this.bank = banks.get(key) ?? designBank(Math.round(fromHz), Math.round(toHz));
    banks.set(key, this.bank);
    this.pending = new Float32Array(this.bank.taps / 2 - 1);
  }

  push(block: Float32Array): Float32Array {
    const { up, down, taps, filterCount, filters } = this.bank;
    return withScratch((arena) => {
      const input = arena.float32(this.pending.length + block.length);
      input.set(this.pending);
      input.set(block, this.pending.length);
      const output = arena.float32(
        Math.max(0, Math.ceil(((input.length - taps + 1) * up - this.phase) / down)),
      );
      const bank = arena.float32(filters).byteOffset;
      arena
        .load(kernel)
        .polyphase(
          input.byteOffset,
          bank,
          taps,
          filterCount,
          up,
          down,
          this.phase,
          output.byteOffset,
          output.length,
        );
      const advance = this.phase + output.length * down;
      this.phase = advance % up;
      this.pending = input.slice(Math.floor(advance / up));
      return output.slice();
    });
  }

  finish(): Float32Array {
    return this.push(new Float32Array(this.bank.taps / 2));
  }
}

/** Gives the same object if the rate is already right. */
export function resample(sound: Sound, rateHz: number): Sound {
  if (sound.rateHz === rateHz) return sound;
  const resampler = new Resampler(sound.rateHz, rateHz);
  const blocks: Float32Array[] = [];
  for (let first = 0; first < sound.samples.length; first += sliceLength) {
    blocks.push(resampler.push(sound.samples.subarray(first, first + sliceLength)));
  }
  return { samples: joinSamples([...blocks, resampler.finish()]), rateHz };
}

/** The same samples as `resample` gives, from blocks of any length, which are never all held at once. */
export async function resampleBlocks(
  blocks: AsyncIterable<Float32Array>,
  fromHz: number,
  rateHz: number,
): Promise<Sound> {
  const resampler = fromHz === rateHz ? undefined : new Resampler(fromHz, rateHz);
  const parts: Float32Array[] = [];
  for await (const block of blocks) parts.push(resampler ? resampler.push(block) : block);
  if (resampler) parts.push(resampler.finish());
  return { samples: joinSamples(parts), rateHz };
}
