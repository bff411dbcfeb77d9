import { mean } from 'd3-array';
import { semitonesAbove } from '../../../corpus/contours/pitch-scale';
import { lengthOf } from '../../../corpus/keys/stretches';
import type { TimeSpan } from '../../../formats/praat/textgrid';
import { fillGaps, valueAt } from '../../../numeric/series';
import { framesIn, frameTime, type PitchTrack } from '../../../signal/pitch/track';
import { phonesOf, type Sentence } from './sentences';

/** Each is in the middle of its third of the phone. */
export const pointsPerPhone = 3;
/** The models take any longer pause for one this long. */
export const longestPauseSeconds = 1;

/** How a sentence is spoken, phone by phone. */
export interface Prosody {
  /** `pointsPerPhone` a phone, above the speaker's reference, and carried through voiceless sounds. */
  semitones: Float32Array;
  /** Above the sentence's mean. */
  levelsDb: Float32Array;
  seconds: Float32Array;
  /** The silence after the phone. NaN unless it ends a word that is not the last. */
  pauseSeconds: Float32Array;
}

/** The frames of a sentence, at the step of its pitch track. */
export interface Contour {
  track: PitchTrack;
  /** NaN where unvoiced. */
  semitones: Float32Array;
  levelsDb: Float32Array;
}

export function contourOf(track: PitchTrack, referenceHz: number): Contour {
  const levelsDb = track.levelDb ?? new Float32Array(track.f0Hz.length);
  return { track, semitones: track.f0Hz.map((hertz) => semitonesAbove(hertz, referenceHz)), levelsDb };
}

export function measureProsody(sentence: Sentence, { track, semitones, levelsDb }: Contour): Prosody {
  const phones = phonesOf(sentence);
  const filled = fillGaps(semitones);
  const levels = phones.map((phone) => meanWithin(levelsDb, track, phone));
  const meanDb = mean(levels) ?? 0;
  return {
    semitones: Float32Array.from(
      phones.flatMap((phone) => divide(phone, pointsPerPhone)),
      (part) => meanWithin(filled, track, part),
    ),
    levelsDb: Float32Array.from(levels, (level) => level - meanDb),
    seconds: Float32Array.from(phones, lengthOf),
    pauseSeconds: Float32Array.from(
      sentence.words.flatMap((word, index) => [
        ...word.phones.slice(1).map(() => NaN),
        Math.max(0, (sentence.words[index + 1]?.startSeconds ?? NaN) - word.endSeconds),
      ]),
    ),
  };
}

/** For each frame of the track, where it lies among the sentence's phones: 2.5 is the middle of the third. */
export function phonePositions(sentence: Sentence, track: PitchTrack): Float32Array {
  const positions = new Float32Array(track.f0Hz.length).fill(NaN);
  phonesOf(sentence).forEach((phone, index) => {
    const [first, end] = framesIn(track, phone);
    for (let frame = first; frame < end; frame++) {
      positions[frame] = index + (frameTime(track, frame) - phone.startSeconds) / lengthOf(phone);
    }
  });
  return positions;
}

/** At a position among the phones. */
export function semitonesAt({ semitones }: Prosody, position: number): number {
  return valueAt(semitones, position * pointsPerPhone - 0.5);
}

export function divide(span: TimeSpan, count: number): TimeSpan[] {
  const at = (part: number): number => span.startSeconds + (part * lengthOf(span)) / count;
  return Array.from({ length: count }, (_, part) => ({ startSeconds: at(part), endSeconds: at(part + 1) }));
}

/** A span too short to hold a frame takes the next. */
export function meanWithin(values: Float32Array, track: PitchTrack, span: TimeSpan): number {
  const [first, end] = framesIn(track, span);
  return mean(values.subarray(first, end)) ?? values[Math.min(first, values.length - 1)];
}
