// The fine structure of the spectrum: the peaks of harmonics and notes, without the envelope over them.
import { range } from 'd3-array';
import { sumBands } from '../../numeric/bands';
import { inverseOfSpectra } from '../../numeric/fft';
import { createMatrix, matrixRow, type Matrix } from '../../numeric/matrix';
import { runningMean } from '../../numeric/running';
import { powerFloor } from '../mfcc';

/** With bins of 15.6 Hz, from 80 to 2000 Hz, where harmonics stay resolved while pitch moves. */
const [firstBin, endBin] = [5, 128];
const envelopeReachBins = 12;
/** In samples at 8 kHz: from 570 Hz down to 64 Hz. */
const [shortestPeriod, longestPeriod] = [14, 125];
/** The 21 shifts are tried three at a time. */
const logAxis = { firstBin: 10, ratio: 1.0125, points: 200, largestShift: 10 };

/** For each 512-point power spectrum at 8 kHz: its fourth root less its envelope, at unit length. */
export function rippleOf(spectra: Matrix): Matrix {
  const ripple = createMatrix(spectra.rows, spectra.columns);
  const roots = new Float32Array(endBin + envelopeReachBins);
  for (let frame = 0; frame < spectra.rows; frame++) {
    const [power, out] = [matrixRow(spectra, frame), matrixRow(ripple, frame)];
    for (let bin = 0; bin < roots.length; bin++)
      roots[bin] = Math.sqrt(Math.sqrt(power[Math.max(bin, firstBin)]));
    const envelope = runningMean(roots, envelopeReachBins);
    let squares = powerFloor;
    for (let bin = firstBin; bin < endBin; bin++) squares += (out[bin] = roots[bin] - envelope[bin]) ** 2;
    const scale = 1 / Math.sqrt(squares);
    for (let bin = firstBin; bin < endBin; bin++) out[bin] *= scale;
  }
  return ripple;
}

/** The period whose harmonics fit each frame best, and how well: about 0.25 for noise, and at most 1. */
export function harmonicsOf(ripple: Matrix): { periods: Int32Array; fits: Float32Array } {
  const cepstra = inverseOfSpectra(ripple, longestPeriod);
  const scale = (ripple.columns - 1) / Math.sqrt(endBin / 2);
  const periods = new Int32Array(ripple.rows).fill(shortestPeriod);
  const fits = new Float32Array(ripple.rows);
  for (let frame = 0; frame < ripple.rows; frame++) {
    const cepstrum = matrixRow(cepstra, frame);
    for (let period = shortestPeriod; period < longestPeriod; period++) {
      if (cepstrum[period] > cepstrum[periods[frame]]) periods[frame] = period;
    }
    fits[frame] = cepstrum[periods[frame]] * scale;
  }
  return { periods, fits };
}

function dot(data: Float32Array, first: number, second: number, length: number): number {
  let sum = 0;
  for (let at = 0; at < length; at++) sum += data[first + at] * data[second + at];
  return sum;
}

/** Three sums side by side take no longer than one, in which each addition waits for the last. */
function bestOfThreeShifts(data: Float32Array, first: number, second: number, length: number): number {
  let [unshifted, byOne, byTwo] = [0, 0, 0];
  for (let at = 0; at < length; at++) {
    const value = data[first + at];
    unshifted += value * data[second + at];
    byOne += value * data[second + at + 1];
    byTwo += value * data[second + at + 2];
  }
  return Math.max(unshifted, byOne, byTwo);
}

/** The correlation of each frame with the one `lag` earlier or later, whichever is higher. */
export function persistenceOf({ rows, columns, data }: Matrix, lag: number): Float32Array {
  const persistence = new Float32Array(rows);
  for (let frame = lag; frame < rows; frame++) {
    persistence[frame] = dot(data, frame * columns, (frame - lag) * columns, endBin);
    persistence[frame - lag] = Math.max(persistence[frame - lag], persistence[frame]);
  }
  return persistence;
}

/**
 * How much better the frames on either side of one correlate once they may be shifted in pitch. This is the
 * correlation gain of Sonnleitner, Niedermayer, Widmer and Schlüter (2012).
 */
export function glideMeasure(ripple: Matrix): (frame: number) => number {
  const { ratio, points, largestShift } = logAxis;
  const margin = range(largestShift).map(() => ({ first: 0, weights: [0] }));
  const axis = range(points).map((point) => {
    const bin = logAxis.firstBin * ratio ** point;
    // Points lie further apart at higher frequencies, and so stand for more of the spectrum.
    return {
      first: Math.floor(bin),
      weights: [1 - (bin % 1), bin % 1].map((share) => share * Math.sqrt(bin)),
    };
  });
  const { columns, data } = sumBands(ripple, [...margin, ...axis, ...margin]);
  return (frame) => {
    const [before, after] = [(frame - 1) * columns + largestShift, (frame + 1) * columns + largestShift];
    let best = -Infinity;
    for (let shift = -largestShift; shift <= largestShift; shift += 3)
      best = Math.max(best, bestOfThreeShifts(data, before, after + shift, points));
    return (
      (best - dot(data, before, after, points)) /
      Math.sqrt(dot(data, before, before, points) * dot(data, after, after, points))
    );
  };
}
