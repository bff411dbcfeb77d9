// A beep keeps one pitch from its beginning to its end, and most of its power is in one partial. Monotonised
// speech keeps its pitch too, but its level and its timbre move with the sounds that are spoken.
import { least, max, maxIndex, median, quantile, range, sum } from 'd3-array';
import { powerSpectra } from '../../numeric/fft';
import { runningMean } from '../../numeric/running';
import { analysisRateHz, samplesPerStep } from './bands';
import { peaksPerFrame, type Peaks } from './peaks';
import type { Run } from './runs';

const steady = { correlation: 0.7, toleranceShare: 0.005, leastFrames: 6 };
/** A voice that goes on beyond a steady stretch is within this share of its pitch, this many frames away. */
const onward = { frames: 6, toleranceShare: 0.06, correlation: 0.6, belowDb: 15 };
/** Windows that reach over the edge of a beep are no longer steady. */
const edgeFrames = 4;
/** How far noise moves a beep's pitch. A voice can be that steady for a moment, so a short beep must be steadier. */
const waver = { sharePerFrame: 0.00005, mostShare: 0.003 };
const flat = { withinDb: 1, shareOfFrames: 0.9 };
/** A low square or sawtooth wave has the harmonics of a voice, and so must be flatter than a vowel ever is. */
const buzz = { withinDb: 0.15, leastFrames: 16 };
/** Below this a beep must be flat. Above it, a sine is one even if it dies away. */
const highestSpeechHz = 330;
/** A little under the share of each waveform's power that lies in its first partial. */
const partialShares = { sawtooth: 0.5, sine: 0.97 };
/** With no voice beside it, a tone is what was meant to be measured if it is low or fills most of the sound. */
const alone = { shareOfSound: 0.5, otherFrames: 10 };
const spectrumSamples = 512;

interface StrongestPartial {
  hertz: number;
  /** Of the sound's power. */
  share: number;
  /** Of the power below it, which in a vowel holds the harmonics under the formant. */
  lowerShare: number;
}

interface Tone extends Run {
  hertz: number;
}

/** The frames that beeps fill. */
export function findBeeps(samples: Float32Array, peaks: Peaks, levelDb: Float32Array): Run[] {
  const isPeriodic = (frame: number): boolean =>
    peaks.correlations[frame * peaksPerFrame] > steady.correlation;
  const tones: Tone[] = [];
  for (const { first, end, hertz } of steadyRuns(peaks, levelDb.length)) {
    if (goesOn(peaks, levelDb, { first, end }, hertz)) continue;
    if (!standsOut(levelDb, { first, end }) || wavers(peaks, { first, end }, hertz)) continue;
    const partial = strongestPartial(samples.subarray(first * samplesPerStep, end * samplesPerStep));
    if (isTone(partial, levelDb.subarray(first, end)))
      tones.push({ first: Math.max(0, first - edgeFrames), end: end + edgeFrames, hertz: partial.hertz });
  }
  if (tones.length === 0) return tones;

  const toneFrames = sum(tones, ({ first, end }) => end - first);
  if (sum(levelDb, (_, frame) => Number(isPeriodic(frame))) - toneFrames >= alone.otherFrames) return tones;
  return toneFrames > alone.shareOfSound * levelDb.length
    ? []
    : tones.filter(({ hertz }) => hertz > highestSpeechHz);
}

function steadyRuns(peaks: Peaks, frameCount: number): Tone[] {
  const runs: Tone[] = [];
  for (let first = 0, end = 1; first < frameCount; first = end++) {
    if (!(peaks.correlations[first * peaksPerFrame] > steady.correlation)) continue;
    const hertz = peaks.hertz[first * peaksPerFrame];
    while (end < frameCount && repeatsAt(peaks, end, hertz, steady)) end++;
    if (end - first >= steady.leastFrames) runs.push({ first, end, hertz });
  }
  return runs;
}

function repeatsAt(
  { hertz, correlations }: Peaks,
  frame: number,
  wantedHz: number,
  { correlation, toleranceShare }: typeof steady | typeof onward,
): boolean {
  for (let peak = frame * peaksPerFrame; peak < (frame + 1) * peaksPerFrame; peak++)
    if (correlations[peak] > correlation && Math.abs(hertz[peak] / wantedHz - 1) < toleranceShare)
      return true;
  return false;
}

function goesOn(peaks: Peaks, levelDb: Float32Array, { first, end }: Run, hertz: number): boolean {
  const leastDb = levelDb[(first + end) >> 1] - onward.belowDb;
  return [-1, 1].some((side) =>
    range(1, onward.frames + 1)
      .map((distance) => (side < 0 ? first - distance : end - 1 + distance))
      .every((frame) => levelDb[frame] > leastDb && repeatsAt(peaks, frame, hertz, onward)),
  );
}

/** Something switches a beep on or off, where a nasal or a vowel leans on its neighbours. */
function standsOut(levelDb: Float32Array, { first, end }: Run): boolean {
  const loudestDb = max(levelDb.subarray(first, end)) ?? NaN;
  const sides = [first - onward.frames, end + onward.frames].map((frame) => levelDb[frame] ?? -Infinity);
  return Math.min(...sides) < loudestDb - onward.belowDb;
}

function wavers({ hertz }: Peaks, { first, end }: Run, usualHz: number): boolean {
  const pitches = range(first + 1, end - 1).map((frame) => {
    const own = hertz.subarray(frame * peaksPerFrame, (frame + 1) * peaksPerFrame);
    return least(own, (found) => Math.abs(found - usualHz)) ?? NaN;
  });
  const [lower = 0, upper = 0] = [0.15, 0.85].map((share) => quantile(pitches, share));
  return (upper - lower) / usualHz > Math.min(waver.mostShare, waver.sharePerFrame * (end - first));
}

function isTone({ hertz, share, lowerShare }: StrongestPartial, levelsDb: Float32Array): boolean {
  if (lowerShare > 1 - partialShares.sine) return false;
  const isHigh = hertz > highestSpeechHz;
  if (isHigh && share > partialShares.sine) return true;
  if (!(share > partialShares.sawtooth)) return false;
  const margin = Math.min(edgeFrames, Math.floor(levelsDb.length / 3));
  const levels = levelsDb.subarray(margin, -margin);
  if (isHigh || share > partialShares.sine) return isFlat(levels, flat.withinDb);
  // A frame holds no whole number of periods, which makes the level ripple.
  return levelsDb.length >= buzz.leastFrames && isFlat(runningMean(levels, 2), buzz.withinDb);
}

function isFlat(levelsDb: Float32Array, withinDb: number): boolean {
  const usualDb = median(levelsDb) ?? NaN;
  const flatFrames = sum(levelsDb, (level) => Number(Math.abs(level - usualDb) < withinDb));
  return flatFrames >= flat.shareOfFrames * levelsDb.length;
}

function strongestPartial(samples: Float32Array): StrongestPartial {
  const length = Math.min(spectrumSamples, samples.length);
  const window = Float32Array.from({ length }, (_, at) => Math.sin((Math.PI * at) / length) ** 2);
  const starts = range(0, samples.length - length + 1, length / 2).map(Math.floor);
  const { data, columns } = powerSpectra({ samples, starts, window }, spectrumSamples);
  const power = new Float32Array(columns);
  data.forEach((value, at) => (power[at % columns] += value));
  // An offset or a rumble is no part of the tone.
  power.fill(0, 0, 5);
  const peak = maxIndex(power);
  const reach = Math.ceil((2 * spectrumSamples) / length);
  return {
    hertz: (peak * analysisRateHz) / spectrumSamples,
    lowerShare: sum(power.subarray(0, Math.max(0, peak - reach))) / sum(power),
    share: sum(power.subarray(Math.max(0, peak - reach), peak + reach + 1)) / sum(power),
  };
}
