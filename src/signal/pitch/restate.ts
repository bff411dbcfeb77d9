// Turns "an octave up from here to there" into what the pitch then is.
import { bisectCenter, least, median, range } from 'd3-array';
import type { Stretch } from '../../formats/audio/sound';
import { roundTo } from '../../formats/numbers';
import { applyCorrections, isShift, isVoice, statedAt, type Correction, type PitchEdit } from './corrections';
import { smoothStretches } from './doubts';
import { frameTime, framesIn, pitchAt, sliceTrack, type PitchTrack } from './track';

/** A point of a stored contour. */
export interface ShownPoint {
  seconds: number;
  hertz: number;
}

/** A correction's few values follow the track to within a semitone. */
const faithfulOctaves = 1 / 12;
const mostValues = 64;

/**
 * The corrections that the edits amount to on this track. `shown` is a contour that was sampled with the edits, from
 * a track that may have had other errors: each shifted stretch then goes to the octave that the contour shows.
 * A shift that lies outside the track is left as it is.
 */
export function restate(
  track: PitchTrack,
  edits: readonly PitchEdit[],
  shown: readonly ShownPoint[] = [],
): PitchEdit[] {
  let corrections: Correction[] = [];
  const outside: PitchEdit[] = [];
  for (const edit of edits) {
    const [first, end] = framesIn(track, edit);
    if (!isShift(edit)) corrections.push(edit);
    else if (first === end && (first === 0 || first === track.f0Hz.length)) outside.push(edit);
    else {
      const current = applyCorrections(track, corrections);
      const stated = statePitch(current, edit, (run) => shownOctaves(current, run, shown, edit.octaves));
      // The contour may show a voice where the tracker no longer finds one.
      const isLost = !track.f0Hz.subarray(first, end).some((hertz) => hertz > 0);
      corrections = overlay(corrections, isLost ? statePoints(pointsIn(shown, edit), edit) : stated);
    }
  }
  return [...corrections, ...outside];
}

/** A correction for each run of unbroken voice in the stretch, which puts it so many octaves higher. */
export function statePitch(
  track: PitchTrack,
  stretch: Stretch,
  octavesOf: (run: Stretch) => number,
): Correction[] {
  return smoothStretches(sliceTrack(track, stretch)).flatMap((run) => {
    const factor = 2 ** octavesOf(run);
    const part = sliceTrack(track, run);
    const startSeconds = Math.max(run.startSeconds, Math.min(0, part.startSeconds));
    const span = { startSeconds: roundTo(startSeconds, 4), endSeconds: roundTo(run.endSeconds, 4) };
    const candidate = (count: number): Correction => ({
      ...span,
      f0Hz: range(count).map((point) => {
        const frame = Math.round((count > 1 ? point / (count - 1) : 0.5) * (part.f0Hz.length - 1));
        return Math.round(factor * part.f0Hz[frame]);
      }),
    });
    const follows = (correction: Correction): boolean =>
      part.f0Hz.every(
        (hertz, frame) =>
          Math.abs(Math.log2(statedAt(correction, frameTime(part, frame)) / (factor * hertz))) <=
          faithfulOctaves,
      );
    const most = Math.min(part.f0Hz.length, mostValues);
    const count = range(1, most).find((values) => follows(candidate(values)));
    if (count === undefined && most < part.f0Hz.length) {
      const middle = frameTime(part, (part.f0Hz.length >> 1) - 0.5);
      const halves = [
        { ...run, endSeconds: middle },
        { ...run, startSeconds: middle },
      ];
      return halves.flatMap((half) => statePitch(track, half, () => Math.log2(factor)));
    }
    const correction = candidate(count ?? most);
    return correction.f0Hz.every(isVoice) ? correction : [];
  });
}

/** `later` in the place of whatever `earlier` said of the same times. */
function overlay(earlier: readonly Correction[], later: readonly Correction[]): Correction[] {
  return [...withoutStretches(earlier, later), ...later];
}

export function withoutStretches(corrections: readonly Correction[], cuts: readonly Stretch[]): Correction[] {
  return cuts.reduce(
    (left, cut) =>
      left.flatMap((correction) => {
        if (correction.endSeconds <= cut.startSeconds || correction.startSeconds >= cut.endSeconds)
          return correction;
        return [
          partOf(correction, correction.startSeconds, cut.startSeconds),
          partOf(correction, cut.endSeconds, correction.endSeconds),
        ].filter(({ startSeconds, endSeconds }) => endSeconds > startSeconds);
      }),
    [...corrections],
  );
}

function partOf(whole: Correction, startSeconds: number, endSeconds: number): Correction {
  const seconds = endSeconds - startSeconds;
  const { length } = whole.f0Hz;
  const share = Math.max(0, seconds / (whole.endSeconds - whole.startSeconds)) || 0;
  const count = length > 1 ? Math.ceil((length - 1) * share) + 1 : length;
  const f0Hz = range(count).map((point) =>
    Math.round(statedAt(whole, startSeconds + (seconds * point) / Math.max(1, count - 1))),
  );
  return { startSeconds, endSeconds, f0Hz };
}

/** By how many octaves the contour lies above the track in this run. */
function shownOctaves(track: PitchTrack, run: Stretch, shown: readonly ShownPoint[], asked: number): number {
  if (shown.length === 0) return asked;
  const above = median(pointsIn(shown, run), ({ seconds, hertz }) =>
    Math.log2(hertz / pitchAt(track, seconds)),
  );
  if (above !== undefined) return Math.round(above);
  // No point tells, so the shift is still needed if it brings the run nearer to the contour beside it.
  const times = shown.map(({ seconds }) => seconds);
  const { f0Hz } = sliceTrack(track, run);
  const nearest = shown[bisectCenter(times, (run.startSeconds + run.endSeconds) / 2)];
  const edgeHz = f0Hz[nearest.seconds < run.startSeconds ? 0 : f0Hz.length - 1];
  return least([asked, 0], (octaves) => Math.abs(Math.log2(nearest.hertz / edgeHz) - octaves)) ?? asked;
}

function pointsIn(shown: readonly ShownPoint[], { startSeconds, endSeconds }: Stretch): ShownPoint[] {
  return shown.filter(({ seconds }) => seconds >= startSeconds && seconds <= endSeconds);
}

function statePoints(points: readonly ShownPoint[], { startSeconds, endSeconds }: Stretch): Correction[] {
  const f0Hz = points.map(({ hertz }) => Math.round(hertz));
  return f0Hz.length > 0 && f0Hz.every(isVoice) ? [{ startSeconds, endSeconds, f0Hz }] : [];
}
