import type { Arena } from '../../numeric/arena';
import kernel from '../../numeric/compiled/periodicity';

export const analysisRateHz = 8000;
/** The kernel is written for this many. */
export const samplesPerStep = 40;
export const stepSeconds = samplesPerStep / analysisRateHz;

/** Silence on each side of the sound, for the longest lag and window to reach into. */
export const paddingSamples = 20 * samplesPerStep;

/** A padded part of the spectrum, in an arena. */
export interface Band {
  signal: Float32Array;
  /** The sum of squares over one step from each sample. */
  energies: Float32Array;
}

export interface Bands {
  low: Band;
  wide: Band;
}

export function filterBand(arena: Arena, samples: Float32Array, filters: Filter[]): Band {
  const periodicity = arena.load(kernel);
  const signal = arena.float32(samples.length + 2 * paddingSamples);
  const energies = arena.float32(signal.length);
  signal.set(samples, paddingSamples);
  for (const filter of filters)
    periodicity.filterBothWays(signal.byteOffset, signal.length, arena.float64(filter).byteOffset);
  periodicity.slidingEnergy(signal.byteOffset, signal.length, energies.byteOffset);
  return { signal, energies };
}

/** The mean square over the three steps around a frame, which hold a period of all but the lowest voices. */
export function powerAt({ energies }: Band, frame: number): number {
  const at = paddingSamples + (frame - 0.5) * samplesPerStep;
  return (
    (energies[at - samplesPerStep] + energies[at] + energies[at + samplesPerStep]) / (3 * samplesPerStep)
  );
}

/** Of the second order: b0, b1, b2, a1, a2. */
export type Filter = number[];

export function lowPass(cutoffHz: number): Filter {
  const square = warp(cutoffHz) ** 2;
  return withPoles([square, 2 * square, square], cutoffHz, Math.SQRT2);
}

export function highPass(cutoffHz: number): Filter {
  return withPoles([1, -2, 1], cutoffHz, Math.SQRT2);
}

/** Passes all above 70 Hz, less below it, and nothing at the frequency of the mains. */
export function humFilter(mainsHz: number): Filter {
  const square = warp(mainsHz) ** 2;
  return withPoles([1 + square, 2 * (square - 1), 1 + square], 70, 1);
}

function withPoles(zeros: number[], cutoffHz: number, damping: number): Filter {
  const warped = warp(cutoffHz);
  const poles = [2 * (warped ** 2 - 1), 1 - damping * warped + warped ** 2];
  return [...zeros, ...poles].map((value) => value / (1 + damping * warped + warped ** 2));
}

function warp(hertz: number): number {
  return Math.tan((Math.PI * hertz) / analysisRateHz);
}
