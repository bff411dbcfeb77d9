// Telephone speech lacks the lowest and highest frequencies. A model that sees this learns the channel and not
// the speech, so sounds of different bandwidths are compared on the band that they share.
import { sum } from 'd3-array';
import type { Sound } from '../../formats/audio/sound';
import { withScratch } from '../../numeric/arena';
import kernel from '../../numeric/compiled/resample';
import { createRandom } from '../../numeric/random';
import { bandPowers, spectrogram } from '../spectrum';
import { acousticRateHz } from './frames';

export interface Band {
  lowHz: number;
  highHz: number;
}

/** Just inside the 300 to 3,400 Hz of ITU-T G.712, where every line is flat. */
const telephoneBand: Band = { lowHz: 400, highHz: 3200 };
const telephoneLimitHz = 4000;
/** Resampling is flat up to this share of half the rate. */
const flatShare = 0.8;
const [belowCliffHz, aboveCliffHz] = [
  [2400, 3400],
  [4800, 7800],
];
/** Of the wideband speech in eight corpora, none came above 30 dB. */
const leastCliffDb = 34;
const sparseFraming = { windowSeconds: 0.032, stepSeconds: 0.032 };
const taps = 768;
/** Far above what the filter lets through, and under the range that counts as speech. */
const maskDb = -55;

/**
 * The highest frequency that a sound holds. `sound` is at `acousticRateHz`, and was recorded at `recordedRateHz`.
 * A call that was saved at a higher rate is known by the cliff in its spectrum.
 */
export function bandLimitHz(sound: Sound, recordedRateHz: number): number {
  const limitHz = Math.min(recordedRateHz, acousticRateHz) / 2;
  if (limitHz <= telephoneLimitHz) return limitHz;
  return cliffDb(sound) > leastCliffDb ? telephoneLimitHz : limitHz;
}

function cliffDb(sound: Sound): number {
  const { data } = bandPowers(spectrogram(sound, sparseFraming), [belowCliffHz, aboveCliffHz]);
  const [below, above] = [0, 1].map((band) => sum(data, (power, at) => (at % 2 === band ? power : 0)));
  return 10 * Math.log10(below / above);
}

/** What all sounds up to this limit hold. Undefined if that is all that features are measured on. */
export function bandUpTo(limitHz: number): Band | undefined {
  if (limitHz >= acousticRateHz / 2) return undefined;
  const highHz = flatShare * limitHz;
  return limitHz > telephoneLimitHz ? { lowHz: 0, highHz } : { ...telephoneBand, highHz };
}

/** Outside the band, faint noise takes the place of the sound, since a logarithm would show any residue. */
export function limitToBand({ samples, rateHz }: Sound, band: Band): Sound {
  const filter = bandPass(band, rateHz);
  const limited = convolve(samples, filter);
  const gain = Math.sqrt(sum(limited, (sample) => sample * sample) / limited.length) * 10 ** (maskDb / 20);
  const random = createRandom(0);
  const bandStop = filter.map((weight, tap) => Number(tap === taps / 2) - weight);
  const mask = convolve(
    samples.map(() => gain * random.normal()),
    bandStop,
  );
  return { samples: limited.map((sample, at) => sample + mask[at]), rateHz };
}

/** A sinc under a Blackman-Harris window, centred on the tap `taps / 2`. */
function bandPass({ lowHz, highHz }: Band, rateHz: number): Float32Array {
  return Float32Array.from({ length: taps }, (_, tap) => {
    const lag = tap - taps / 2;
    const lowPass = (hertz: number): number =>
      lag === 0 ? (2 * hertz) / rateHz : Math.sin((2 * Math.PI * hertz * lag) / rateHz) / (Math.PI * lag);
    const window = sum(
      [0.35875, 0.48829, 0.14128, 0.01168],
      (weight, order) => weight * Math.cos((2 * Math.PI * order * lag) / taps),
    );
    return window * (lowPass(highHz) - lowPass(lowHz));
  });
}

/** With no delay. */
function convolve(samples: Float32Array, filter: Float32Array): Float32Array {
  return withScratch((arena) => {
    const input = arena.float32(samples.length + taps);
    input.set(samples, taps / 2);
    const [from, weights] = [input.byteOffset, arena.float32(filter).byteOffset];
    const output = arena.float32(samples.length);
    arena.load(kernel).polyphase(from, weights, taps, 1, 1, 1, 0, output.byteOffset, output.length);
    return output.slice();
  });
}
