// Where recordings are cut into pieces of work, speech into segments, and segments into windows.
import { minIndex, pairs } from 'd3-array';
import { lengthOf } from '../../corpus/keys/stretches';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { spreadOver } from '../../learn/features/statistics';
import { runningMean } from '../../numeric/running';

const longestSegmentSeconds = 20;
const shortestPartSeconds = 5;
const windowSeconds = 3;
const windowStepSeconds = 0.75;
const stepSeconds = 0.02;
const pauseReachSteps = 5;

/** A view, not a copy. */
export function cutOut({ samples, rateHz }: Sound, { startSeconds, endSeconds }: Stretch): Sound {
  return {
    samples: samples.subarray(Math.round(startSeconds * rateHz), Math.round(endSeconds * rateHz)),
    rateHz,
  };
}

/** The middle of the quietest fifth of a second, which in speech is a pause. */
export function quietestMoment({ samples, rateHz }: Sound): number {
  const length = stepSeconds * rateHz;
  const energies = new Float32Array(samples.length / length);
  for (let step = 0, at = 0; step < energies.length; step++) {
    let sum = 0;
    for (const end = Math.min(samples.length, Math.ceil((step + 1) * length)); at < end; at++)
      sum += samples[at] * samples[at];
    energies[step] = sum;
  }
  return Math.max(0, minIndex(runningMean(energies, pauseReachSteps))) * stepSeconds;
}

/** `cuts` are in order. */
export function splitAt({ startSeconds, endSeconds }: Stretch, cuts: readonly number[]): Stretch[] {
  const inside = cuts.filter((cut) => startSeconds < cut && cut < endSeconds);
  return pairs([startSeconds, ...inside, endSeconds], (from, to) => ({ startSeconds: from, endSeconds: to }));
}

/** Splits at pauses until no part is too long to label at one hearing. */
export function splitSpeech(sound: Sound, { startSeconds, endSeconds }: Stretch): Stretch[] {
  if (endSeconds - startSeconds <= longestSegmentSeconds) return [{ startSeconds, endSeconds }];
  const inner = {
    startSeconds: startSeconds + shortestPartSeconds,
    endSeconds: endSeconds - shortestPartSeconds,
  };
  const cut = inner.startSeconds + quietestMoment(cutOut(sound, inner));
  return [
    ...splitSpeech(sound, { startSeconds, endSeconds: cut }),
    ...splitSpeech(sound, { startSeconds: cut, endSeconds }),
  ];
}

export function windowsOver(stretch: Stretch): Stretch[] {
  const count = 1 + Math.round((lengthOf(stretch) - windowSeconds) / windowStepSeconds);
  return count > 1 ? spreadOver(stretch, count, windowSeconds) : [stretch];
}
