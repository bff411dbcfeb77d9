import { deviation, mean, pairs, quantileSorted, range } from 'd3-array';
import type { Stretch } from '../../formats/audio/sound';
import { fillGaps, stretchTo } from '../../numeric/series';
import { sortFloats } from '../../numeric/sort';
import { speechFraming } from '../spectrum';
import type { AcousticFrames } from './frames';
import { speechFrames } from './silence';

const { stepSeconds } = speechFraming;
/** Changes over 20 and 80 ms: the pace of transitions, and the depth of syllables. */
const lagsInFrames = [2, 8];
const contourPoints = 5;

/**
 * A fixed number of statistics of pitch, energy, spectrum and voice quality, in the manner of eGeMAPS (Eyben
 * and others 2016). They depend neither on the gain nor on silence at the ends. NaN where undefined.
 */
export function acousticStatistics(frames: AcousticFrames, stretch?: Stretch): Float32Array {
  const [first, end] = [stretch?.startSeconds ?? 0, stretch?.endSeconds ?? Infinity].map((seconds) =>
    Math.max(0, Math.round(seconds / stepSeconds)),
  );
  const spoken = speechFrames(frames.levelDb.subarray(first, end)).map((frame) => first + frame);
  const voiced = spoken.filter((frame) => !Number.isNaN(frames.semitones[frame]));
  const unvoiced = spoken.filter((frame) => Number.isNaN(frames.semitones[frame]));
  const span = (values: Float32Array): Float32Array => values.subarray(spoken[0], (spoken.at(-1) ?? -1) + 1);

  const { levelDb, semitones, voicing, alphaRatioDb, flux, bandsDb, cepstrum } = frames;
  const quality = [frames.h1H2Db, frames.h1A3Db, frames.harmonicityDb, frames.cepstralPeakDb];
  return Float32Array.from([
    ...[alphaRatioDb, flux, ...bandsDb, ...cepstrum].flatMap((values) => [
      ...distribution(values, voiced, [0.1, 0.9]),
      ...distribution(values, unvoiced, []).slice(0, 1),
      ...lagsInFrames.map((lag) => meanChange(values, spoken, lag)),
    ]),
    ...[semitones, ...quality].flatMap((values) => [
      ...distribution(values, voiced, [0.05, 0.25, 0.5, 0.75, 0.95]),
      ...[1, ...lagsInFrames].map((lag) => meanChange(values, voiced, lag)),
    ]),
    ...[spoken, voiced].flatMap((chosen) => distribution(voicing, chosen, [0.25, 0.5])),
    ...movement(span(levelDb)),
    ...movement(span(semitones)),
    ...runs(voiced, spoken.length),
    ...runs(unvoiced, spoken.length),
    spoken.length / span(levelDb).length,
  ]);
}

/** The mean, the standard deviation and these quantiles. */
function distribution(values: Float32Array, frames: number[], shares: number[]): number[] {
  const chosen = new Float32Array(frames.length);
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < frames.length; at++) {
    const value = (chosen[at] = values[frames[at]]);
    sum += value;
    squares += value * value;
  }
  const average = sum / frames.length;
  if (shares.length > 0) sortFloats(chosen);
  return [
    average,
    Math.sqrt(Math.max(0, squares / frames.length - average ** 2)),
    ...shares.map((share) => quantileSorted(chosen as unknown as number[], share) ?? NaN),
  ];
}

/** Over pairs of chosen frames that have only chosen frames between them. */
function meanChange(values: Float32Array, frames: number[], lag: number): number {
  let sum = 0;
  let count = 0;
  for (let at = lag; at < frames.length; at++) {
    if (frames[at] - frames[at - lag] !== lag) continue;
    sum += Math.abs(values[frames[at]] - values[frames[at - lag]]);
    count++;
  }
  return sum / count;
}

/** How a contour moves about its own mean: its spread, its outline, and its rises and falls. */
function movement(contour: Float32Array): number[] {
  const known = range(contour.length).filter((frame) => !Number.isNaN(contour[frame]));
  const [average, spread, ...quantiles] = distribution(contour, known, [0.02, 0.2, 0.5, 0.8, 0.98]);
  const even = stretchTo(fillGaps(contour.subarray(known[0], (known.at(-1) ?? -1) + 1)), 8 * contourPoints);
  const outline = range(contourPoints).map((part) => mean(even.subarray(8 * part, 8 * part + 8)) ?? NaN);
  const slopes = lagsInFrames.flatMap((lag) => {
    const changes = contour.slice(lag);
    const [rising, falling]: number[][] = [[], []];
    for (let frame = 0; frame < changes.length; frame++) {
      changes[frame] -= contour[frame];
      if (changes[frame] > 0) rising.push(frame);
      else if (changes[frame] < 0) falling.push(frame);
    }
    return [
      ...[rising, falling].flatMap((chosen) => distribution(changes, chosen, [0.5])),
      rising.length / (rising.length + falling.length),
    ];
  });
  return [spread, ...[...quantiles, ...outline].map((value) => value - average), ...slopes];
}

/** The frames' share of the speech, and how many unbroken runs they form, and how long. */
function runs(frames: number[], spokenCount: number): number[] {
  const starts = range(frames.length).filter((at) => frames[at] !== frames[at - 1] + 1);
  const lengths = pairs([...starts, frames.length], (start, next) => Math.log(next - start));
  return [
    frames.length / spokenCount,
    starts.length / spokenCount,
    mean(lengths) ?? NaN,
    deviation(lengths) ?? NaN,
  ];
}
