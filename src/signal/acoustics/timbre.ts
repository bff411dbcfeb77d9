import type { Sound } from '../../formats/audio/sound';
import { selectRows } from '../../numeric/matrix';
import { fitScaling, type Scaling } from '../../numeric/standardise';
import { decibelsPerLog, logMelSpectra, mfcc, powerFloor } from '../mfcc';
import { bandPowers, spectrogram } from '../spectrum';
import { speechFrames } from './silence';

/** The mean and deviation of the cepstra of a clip's vowels, without the orders for level and tilt. */
export interface Timbre {
  frameCount: number;
  /** Of the band from the third formant up, which the vocal tract shapes and pitch, effort and vowel barely move. */
  upper?: Scaling;
  /** Of what a telephone leaves of that. */
  narrow: Scaling;
}

export const timbreRateHz = 16000;
const framing = { windowSeconds: 0.02, stepSeconds: 0.02 };
const vowelRangeDb = 25;
/** In order: speech as a whole, and the two sides of a telephone's edge. */
const levelBandsHz = [
  [100, 4000],
  [2000, 3400],
  [4500, 6000],
];
/** Vowels have more than this share of power above that edge, unless the channel has removed it. */
const leastUpperShare = 10 ** (-45 / 10);
/** Far above the band, so that the scale is linear. */
const cornerHz = 1e6;
const firstOrder = 2;

/** `sound` is at `timbreRateHz`. Undefined if it is silent. */
export function timbreOf(sound: Sound): Timbre | undefined {
  const spectra = spectrogram(sound, framing);
  const powers = bandPowers(spectra, levelBandsHz);
  const levelDb = new Float32Array(powers.rows).map(
    (_, frame) => decibelsPerLog * Math.log(powers.data[frame * powers.columns] + powerFloor),
  );
  const frames = speechFrames(levelDb, vowelRangeDb);
  if (frames.length < 2) return undefined;
  const vowels = { ...selectRows(spectra, frames), binHz: spectra.binHz };
  const cepstraOf = (lowHz: number, highHz: number, bands: number, orders: number): Scaling => {
    const { means, deviations } = fitScaling(
      mfcc(logMelSpectra(vowels, { lowHz, highHz, bands, cornerHz }), orders),
    );
    return { means: means.slice(firstOrder), deviations: deviations.slice(firstOrder) };
  };
  const [, below, above] = fitScaling(selectRows(powers, frames)).means;
  return {
    frameCount: frames.length,
    upper: above > leastUpperShare * below ? cepstraOf(2500, 7625, 40, 14) : undefined,
    narrow: cepstraOf(1250, 3625, 18, 10),
  };
}
