// Hum from the mains is there in the pauses too, where it can be measured, and then taken from the speech.
import { max } from 'd3-array';
import { dot } from '../../numeric/dot';
import { powerSpectra } from '../../numeric/fft';
import { runningMean } from '../../numeric/running';
import { valueAt } from '../../numeric/series';
import { analysisRateHz, samplesPerStep } from './bands';
import { peaksPerFrame, type Peaks } from './peaks';

const nominalHz = [50, 60];
/** The grid's frequency drifts, and a recorder's clock is off. */
const driftShare = 0.012;
/** Frames are in a pause if they are this near the quietest, and hum matters if it is this near the loudest. */
const pause = { frames: 32, withinDb: 3, mostContrastDb: 45, leastContrastDb: 10 };
const periodic = { correlation: 0.35, toleranceShare: 0.02, shareOfPauses: 0.4 };
/** Anything this far below the loudest frame was silenced or added in an editor, and holds no hum. */
const editedDb = 55;
/** Nobody holds a note at a multiple of the mains, at one level, for this many frames. */
const longestNoteFrames = 1000;

const harmonics = 40;
const phaseBins = 1024;
/** Hum is taken to be steady for this long: four seconds. */
const segmentSamples = 1 << 15;
const transformSamples = 4 * segmentSamples;

export interface Hum {
  mainsHz: number;
  /** Whether the sound holds nothing else. */
  isAlone: boolean;
  /** For each frame, how much it tells of the hum: 1 in a pause, and nearly 0 in speech. */
  weights: Float32Array;
  /** For each frame, 0 if an editor has silenced it. */
  isPresent: Uint8Array;
}

/** Undefined unless the pauses repeat at the frequency of the mains. A monotone voice stops in its pauses. */
export function detectHum(peaks: Peaks, frameLevelsDb: Float32Array): Hum | undefined {
  const levelsDb = runningMean(frameLevelsDb, 2);
  const loudestDb = max(levelsDb) ?? 0;
  const pauseDb = quietestLevel(levelsDb, loudestDb - editedDb);
  if (!(loudestDb - pauseDb < pause.mostContrastDb)) return undefined;

  const isPause = (frame: number): boolean => Math.abs(levelsDb[frame] - pauseDb) < pause.withinDb;
  const pauses: number[] = [];
  for (let frame = 0; frame < levelsDb.length; frame++) if (isPause(frame)) pauses.push(frame);
  const [fifty, sixty] = nominalHz.map(
    (hertz) => pauses.filter((frame) => correlationAt(peaks, frame, hertz) > periodic.correlation).length,
  );
  if (Math.max(fifty, sixty) < periodic.shareOfPauses * pauses.length) return undefined;
  // Hum is under everything, so only the fading edge of an edit can be quieter.
  const quieter = levelsDb.filter(
    (level) => level > loudestDb - editedDb && level < pauseDb - 2 * pause.withinDb,
  );
  if (quieter.length > pauses.length / 4) return undefined;

  const mainsHz = nominalHz[fifty > sixty ? 0 : 1];
  const isAlone = loudestDb - pauseDb < pause.leastContrastDb;
  // A held note at 100 or 120 Hz repeats at the mains' frequency too, but just as well at its own.
  const isNote = (frame: number): boolean =>
    [2, 3, 4, 5, 6].some(
      (multiple) =>
        correlationAt(peaks, frame, multiple * mainsHz) > correlationAt(peaks, frame, mainsHz) - 0.1,
    );
  if (isAlone && pauses.length < longestNoteFrames && pauses.filter(isNote).length > pauses.length / 2)
    return undefined;
  const isPresent = Uint8Array.from(levelsDb, (level) => Number(level > pauseDb - 2 * pause.withinDb));
  const weights = levelsDb.map(
    (level, frame) => isPresent[frame] * 10 ** (-Math.max(0, level - pauseDb - pause.withinDb) / 5),
  );
  return { mainsHz, isAlone, weights, isPresent };
}

/** Of the quietest stretch that is steady for long enough to be a pause, above `leastDb`. NaN if there is none. */
function quietestLevel(levelsDb: Float32Array, leastDb: number): number {
  let quietestDb = NaN;
  for (let first = 0; first + pause.frames <= levelsDb.length; first += pause.frames / 4) {
    let [lowestDb, highestDb] = [Infinity, -Infinity];
    for (let frame = first; frame < first + pause.frames; frame++) {
      lowestDb = Math.min(lowestDb, levelsDb[frame]);
      highestDb = Math.max(highestDb, levelsDb[frame]);
    }
    const isSteady = lowestDb > leastDb && highestDb - lowestDb < 1.5 * pause.withinDb;
    if (isSteady && !(highestDb >= quietestDb)) quietestDb = highestDb;
  }
  return quietestDb;
}

function correlationAt({ hertz, correlations }: Peaks, frame: number, wantedHz: number): number {
  for (let peak = frame * peaksPerFrame; peak < (frame + 1) * peaksPerFrame; peak++)
    if (Math.abs(hertz[peak] / wantedHz - 1) < periodic.toleranceShare) return correlations[peak];
  return 0;
}

/** A copy without the hum, which is measured in overlapping segments. */
export function subtractHum(samples: Float32Array, { mainsHz, weights, isPresent }: Hum): Float32Array {
  const clean = samples.slice();
  const hop = segmentSamples / 2;
  const frameAt = (at: number): number => Math.min(weights.length - 1, Math.round(at / samplesPerStep));
  const count = Math.max(1, Math.ceil(samples.length / hop) - 1);
  for (let segment = 0; segment < count; segment++) {
    const first = segment * hop;
    const part = samples.subarray(first, first + segmentSamples);
    const window = part.map((_, at) => weights[frameAt(first + at)]);
    const cycles = exactFrequency(part, window, mainsHz) / analysisRateHz;
    const wave = meanCycle(part, window, cycles);
    for (let at = 0; at < part.length; at++) {
      const fadeIn = segment > 0 ? at / hop : 1;
      const fadeOut = segment < count - 1 ? 2 - at / hop : 1;
      clean[first + at] -=
        isPresent[frameAt(first + at)] * Math.min(1, fadeIn, fadeOut) * wave[binAt(at, cycles)];
    }
  }
  return clean;
}

function binAt(sample: number, cyclesPerSample: number): number {
  return Math.round(sample * cyclesPerSample * phaseBins) % phaseBins;
}

/** The frequency near the nominal one whose harmonics have the most power. */
function exactFrequency(samples: Float32Array, window: Float32Array, mainsHz: number): number {
  const { data } = powerSpectra({ samples, starts: [0], window }, transformSamples);
  const binHz = analysisRateHz / transformSamples;
  let [bestHz, bestPower] = [mainsHz, 0];
  for (
    let hertz = mainsHz * (1 - driftShare);
    hertz < mainsHz * (1 + driftShare);
    hertz += binHz / harmonics
  ) {
    let power = 0;
    for (let harmonic = 1; harmonic <= harmonics; harmonic++)
      power += valueAt(data, (harmonic * hertz) / binHz);
    if (power > bestPower) [bestHz, bestPower] = [hertz, power];
  }
  return bestHz;
}

const cosines = Float32Array.from({ length: phaseBins }, (_, bin) =>
  Math.cos((2 * Math.PI * bin) / phaseBins),
);

/** One cycle of the hum, from the weighted mean of each harmonic. */
function meanCycle(samples: Float32Array, window: Float32Array, cyclesPerSample: number): Float32Array {
  const sums = new Float32Array(phaseBins);
  let weight = 0;
  for (let at = 0; at < samples.length; at++) {
    sums[binAt(at, cyclesPerSample)] += window[at] * samples[at];
    weight += window[at];
  }
  const wave = new Float32Array(phaseBins);
  const basis = new Float32Array(phaseBins);
  // Without a few cycles of pause, the speech would be taken for the hum.
  if (weight * cyclesPerSample < 2) return wave;
  for (let harmonic = 1; harmonic <= harmonics; harmonic++) {
    for (const phase of [0, phaseBins / 4]) {
      for (let bin = 0; bin < phaseBins; bin++) basis[bin] = cosines[(harmonic * bin + phase) % phaseBins];
      const amplitude = (2 * dot(sums, basis)) / weight;
      for (let bin = 0; bin < phaseBins; bin++) wave[bin] += amplitude * basis[bin];
    }
  }
  return wave;
}
