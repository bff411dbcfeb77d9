import type { Stretch } from '../../formats/audio/sound';
import { clamp } from '../../numeric/scalar';

/** Evenly spaced frames, timed at their centres. Plain data, so that it can cross threads. */
export interface PitchTrack {
  /** The centre of frame 0, in the recording. */
  readonly startSeconds: number;
  readonly stepSeconds: number;
  /** NaN where unvoiced. */
  readonly f0Hz: Float32Array;
  /** The probability of voicing, which is a half or more where `f0Hz` has a value. */
  readonly voicing: Float32Array;
  /** Loudness, for comparing frames of one recording. A PitchTier has none. */
  readonly levelDb?: Float32Array;
  /** 1 where the voice creaks, with or without a pitch. Only our own tracker finds creak. */
  readonly creak?: Uint8Array;
  /** The bottom of the speaker's range. It is given wherever `creak` is. */
  readonly floorHz?: number;
}

/** A time this close to a frame's centre, in steps, is at it. */
const rounding = 1e-6;

export function frameTime(track: PitchTrack, frame: number): number {
  return track.startSeconds + frame * track.stepSeconds;
}

/** The frames whose centres lie in the stretch: from the first number up to, not including, the second. */
export function framesIn(track: PitchTrack, { startSeconds, endSeconds }: Stretch): [number, number] {
  const count = track.f0Hz.length;
  const first = clamp(Math.ceil(positionOf(track, startSeconds) - rounding), 0, count);
  return [first, clamp(Math.floor(positionOf(track, endSeconds) + rounding) + 1, first, count)];
}

/** A view, not a copy. Times stay those of the recording. */
export function sliceTrack(track: PitchTrack, stretch: Stretch): PitchTrack {
  const [first, end] = framesIn(track, stretch);
  return {
    startSeconds: frameTime(track, first),
    stepSeconds: track.stepSeconds,
    f0Hz: track.f0Hz.subarray(first, end),
    voicing: track.voicing.subarray(first, end),
    levelDb: track.levelDb?.subarray(first, end),
    creak: track.creak?.subarray(first, end),
    floorHz: track.floorHz,
  };
}

/** In Hz, on the line between two voiced frames. NaN if the nearest frame is unvoiced, as in Praat. */
export function pitchAt(track: PitchTrack, seconds: number): number {
  const position = positionOf(track, seconds);
  const nearest = Math.round(position);
  const near = track.f0Hz[nearest] ?? NaN;
  const far = track.f0Hz[position < nearest ? nearest - 1 : nearest + 1] || near;
  return near + Math.abs(position - nearest) * (far - near);
}

function positionOf(track: PitchTrack, seconds: number): number {
  return (seconds - track.startSeconds) / track.stepSeconds;
}
