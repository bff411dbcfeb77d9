// WADA-SNR (Kim and Stern 2008). The amplitudes of clean speech follow a gamma distribution and noise is
// Gaussian, so ln(mean |x|) − mean(ln |x|) depends on their ratio alone.
import { bisectLeft, range, sum } from 'd3-array';
import { clamp } from '../numeric/scalar';

const speechShape = 0.4;
const [lowestDb, highestDb] = [-20, 100];
const eulerGamma = 0.5772156649015329;

let table: number[] | undefined;

/** In dB, from -20 to 100. NaN for digital silence. */
export function estimateSnrDb(samples: Float32Array): number {
  let offset = 0;
  for (let at = 0; at < samples.length; at++) offset += samples[at];
  offset /= samples.length;
  let count = 0;
  let magnitudes = 0;
  let logarithms = 0;
  let product = 1;
  for (let at = 0; at < samples.length; at++) {
    const sample = samples[at];
    // Exact zeros are padding or rounding, which neither distribution describes.
    if (sample === 0 || sample === offset) continue;
    const magnitude = Math.abs(sample - offset);
    magnitudes += magnitude;
    product *= magnitude;
    // A logarithm of every eighth product is several times quicker, and stays within a double's range.
    if (++count % 8 > 0) continue;
    logarithms += Math.log(product);
    product = 1;
  }
  if (count === 0) return NaN;
  const spread = Math.log(magnitudes / count) - (logarithms + Math.log(product)) / count;

  table ??= range(lowestDb, highestDb + 1).map(modelSpread);
  const above = bisectLeft(table, spread, 1, table.length - 1);
  const decibels = lowestDb + above - (table[above] - spread) / (table[above] - table[above - 1]);
  return clamp(decibels, lowestDb, highestDb);
}

/** Speech amplitudes, in deviations of the noise, evenly spaced in their logarithm. */
const amplitudes = range(-40, 18, 0.2).map(Math.exp);
let moments: ReturnType<typeof momentsInNoise>[] | undefined;

/** The statistic that the model gives at a ratio, by integrating over the gamma distribution. */
export function modelSpread(snrDb: number): number {
  const noisy = (moments ??= amplitudes.map(momentsInNoise));
  const scale = Math.sqrt(10 ** (snrDb / 10) / (speechShape * (speechShape + 1)));
  const weights = amplitudes.map((amplitude) => amplitude ** speechShape * Math.exp(-amplitude / scale));
  const mean = (key: 'magnitude' | 'logarithm'): number =>
    sum(weights, (weight, index) => weight * noisy[index][key]) / sum(weights);
  return Math.log(mean('magnitude')) - mean('logarithm');
}

/** The means of |a + n| and ln |a + n| for standard normal n, whose square is a Poisson mixture of χ². */
function momentsInNoise(amplitude: number): { magnitude: number; logarithm: number } {
  if (amplitude > 10) return { magnitude: amplitude, logarithm: Math.log(amplitude) - 0.5 / amplitude ** 2 };
  const rate = amplitude ** 2 / 2;
  const means = { magnitude: 0, logarithm: 0 };
  let [chance, magnitude, logarithm] = [
    Math.exp(-rate),
    Math.sqrt(2 / Math.PI),
    -(eulerGamma + Math.LN2) / 2,
  ];
  for (let term = 0; term < 150; term++) {
    means.magnitude += chance * magnitude;
    means.logarithm += chance * logarithm;
    chance *= rate / (term + 1);
    magnitude *= (term + 1) / (term + 0.5);
    logarithm += 0.5 / (term + 0.5);
  }
  return means;
}
