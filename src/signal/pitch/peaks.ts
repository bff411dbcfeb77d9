// Peaks of the normalised cross-correlation, as in Talkin's RAPT, but with each window centred on its frame.
import type { Arena } from '../../numeric/arena';
import kernel from '../../numeric/compiled/periodicity';
import { analysisRateHz, paddingSamples, samplesPerStep, type Bands } from './bands';

export const peaksPerFrame = 6;

/** No pitch below 40 Hz or above about 1,100 Hz is ever found. */
const longestLag = analysisRateHz / 40;
const shortestLag = Math.floor(analysisRateHz / 1100);
/** Windows are short, to follow fast movements and to place the edges of voicing well. */
const shortestWindowSamples = 0.02 * analysisRateHz;
const periodsPerWindow = 2;
/** The low band is narrow, and narrow noise looks more periodic than it is. */
const lowBandShare = 0.4;
/** Few enough for their samples to stay in the processor's first cache. */
const framesPerBatch = 64;
const valuesPerEntry = 3;

/** `peaksPerFrame` to a frame. Where a frame has no more, the correlation is 0. */
export interface Peaks {
  hertz: Float32Array;
  correlations: Float32Array;
}

/** Settles near ties between a pitch and its half in favour of the higher. */
export function handicapOf(octave: number): number {
  return 0.02 * (Math.log2(200) - octave);
}

/** For each lag, a Hann window over blocks of one step. */
const windows = Array.from({ length: longestLag + 2 }, (_, lag) => {
  const steps = Math.max(shortestWindowSamples, periodsPerWindow * lag) / samplesPerStep;
  const reach = Math.ceil(steps / 2) - 1;
  return Float32Array.from(
    { length: 2 * reach + 1 },
    (_, tap) => Math.cos((Math.PI * (tap - reach)) / steps) ** 2,
  );
});
const longestWindow = windows[longestLag + 1].length;
const allWindows = new Float32Array(windows.length * longestWindow);
windows.forEach((window, lag) => allWindows.set(window, lag * longestWindow));
const tapCounts = Int32Array.from(windows, ({ length }) => length);
const handicaps = Float32Array.from(windows, (_, lag) => handicapOf(Math.log2(analysisRateHz / lag)));

/** Of a weighted mean of the bands' correlations. */
export function findPeaks(arena: Arena, { low, wide }: Bands, frameCount: number): Peaks {
  const periodicity = arena.load(kernel);
  const paddedCount = 4 * Math.ceil(frameCount / 4);
  const entries = arena.float32(paddedCount * peaksPerFrame * valuesPerEntry);
  const scratch = arena.float32(4 * framesPerBatch).byteOffset;
  const weights = arena.float32(allWindows).byteOffset;
  const taps = arena.int32(tapCounts).byteOffset;
  const ranks = arena.float32(handicaps).byteOffset;
  const rows = arena.float32(3 * framesPerBatch);

  for (let first = 0; first < paddedCount; first += framesPerBatch) {
    const centre = 4 * (paddingSamples + first * samplesPerStep);
    periodicity.searchLags(
      low.signal.byteOffset + centre,
      low.energies.byteOffset + centre,
      lowBandShare,
      wide.signal.byteOffset + centre,
      wide.energies.byteOffset + centre,
      1 - lowBandShare,
      Math.min(framesPerBatch, paddedCount - first),
      shortestLag - 1,
      longestLag + 1,
      weights,
      longestWindow,
      taps,
      ranks,
      scratch,
      rows.fill(0).byteOffset,
      peaksPerFrame,
      entries.byteOffset + 4 * first * peaksPerFrame * valuesPerEntry,
    );
  }
  return unpack(entries, frameCount * peaksPerFrame);
}

function unpack(entries: Float32Array, count: number): Peaks {
  const hertz = new Float32Array(count);
  const correlations = new Float32Array(count);
  for (let peak = 0; peak < count; peak++) {
    hertz[peak] = analysisRateHz / (entries[valuesPerEntry * peak] || longestLag);
    correlations[peak] = entries[valuesPerEntry * peak + 1];
  }
  return { hertz, correlations };
}
