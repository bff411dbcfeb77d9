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
const handicaps = windows.map((_, lag) => handicapOf(Math.log2(analysisRateHz / lag)));

/** Of a weighted mean of the bands' correlations. */
export function findPeaks(arena: Arena, { low, wide }: Bands, frameCount: number): Peaks {
  const periodicity = arena.load(kernel);
  const bands = [low, wide].map(({ signal, energies }, at) => ({
    signal: signal.byteOffset,
    energies: energies.byteOffset,
    share: at === 0 ? lowBandShare : 1 - lowBandShare,
  }));
  const paddedCount = 4 * Math.ceil(frameCount / 4);
  const entries = arena.float32(paddedCount * peaksPerFrame * valuesPerEntry);
  const scratch = arena.float32(4 * framesPerBatch).byteOffset;
  const weights = arena.float32(allWindows).byteOffset;
  const rows = [0, 1, 2].map(() => arena.float32(framesPerBatch));
  const addresses = rows.map(({ byteOffset }) => byteOffset);
  const rowAt = (lag: number): number => addresses[lag % 3];

  for (let first = 0; first < paddedCount; first += framesPerBatch) {
    const frames = Math.min(framesPerBatch, paddedCount - first);
    const lists = entries.byteOffset + 4 * first * peaksPerFrame * valuesPerEntry;
    for (const row of rows) row.fill(0);
    for (let lag = shortestLag - 1; lag <= longestLag + 1; lag++) {
      const taps = windows[lag].length;
      const at = 4 * (paddingSamples + (first - taps / 2) * samplesPerStep);
      for (const { signal, energies, share } of bands) {
        periodicity.correlate(
          signal + at,
          energies + at,
          lag,
          weights + 4 * longestWindow * lag,
          taps,
          frames,
          scratch,
          share,
          rowAt(lag),
        );
      }
      if (lag > shortestLag)
        periodicity.keepPeaks(
          rowAt(lag - 2),
          rowAt(lag - 1),
          rowAt(lag),
          frames,
          lag - 1,
          handicaps[lag - 1],
          peaksPerFrame,
          lists,
        );
    }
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
