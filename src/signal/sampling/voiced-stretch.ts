import { greatest, max, quantile } from 'd3-array';
import { voicedRuns, type Run } from '../pitch/runs';
import type { PitchTrack } from '../pitch/track';
import { endAfterCreak } from './creaky-ending';

/** Shorter than any vowel: a click, or a plosive's burst. */
const clickSeconds = 0.03;
/**
 * The first and last few periods often leap, and differently with the least noise. A voice has settled when it goes
 * this long with no such step between frames. A final rise is steeper than any onset.
 */
const settled = { seconds: 0.04, openingOctaves: 0.07, closingOctaves: 0.1, perSeconds: 0.005 };
const glide = { seconds: 0.015, leastOctaves: 0.06, wobbleOctaves: 0.02, mostStepOctaves: 0.3 };
/** Below the speech, for a breath, an echo or a voice in the background. */
const faintDb = 22;
/** Longer than any consonant. Beyond such a pause, less is needed to take a run for a stray. */
const pauseSeconds = 0.35;
const briefSeconds = 0.1;
const quietDb = 12;
/** A voice that dies away is periodic for longer than it is heard, and its pitch then wanders. */
const fadeDb = 20;
/** A fade is judged against the speech this near, since a long sentence grows quieter as it goes. */
const fadeReachSeconds = 1;

/** From the first run of speech to the last, without the stray voicing before and after. Empty if none is voiced. */
export function voicedStretch(track: PitchTrack): Run {
  const { f0Hz, levelDb, stepSeconds } = track;
  const runs = voicedRuns(f0Hz);
  if (runs.length === 0) return { first: 0, end: 0 };
  const speechDb =
    levelDb &&
    quantile(
      levelDb.filter((_, frame) => f0Hz[frame] > 0),
      0.9,
    );
  const longest = greatest(runs, ({ first, end }) => end - first);

  const isStray = (run: Run, inner: Run): boolean => {
    const seconds = (run.end - run.first) * stepSeconds;
    const belowDb = (speechDb ?? 0) - (max(levelDb?.subarray(run.first, run.end) ?? []) ?? 0);
    const isApart = Math.max(inner.first - run.end, run.first - inner.end) * stepSeconds > pauseSeconds;
    return seconds < (isApart ? briefSeconds : clickSeconds) || belowDb > (isApart ? quietDb : faintDb);
  };
  let [from, to] = [0, runs.length - 1];
  while (runs[from] !== longest && isStray(runs[from], runs[from + 1])) from++;
  while (runs[to] !== longest && isStray(runs[to], runs[to - 1])) to--;
  const { first, end } = withoutFades(
    track,
    withoutUnsettledEdges(track, { first: runs[from].first, end: runs[to].end }),
  );
  return { first, end: endAfterCreak(track, end, speechDb ?? 0) };
}

function withoutUnsettledEdges({ f0Hz, stepSeconds }: PitchTrack, { first, end }: Run): Run {
  const [opening, closing] = [settled.openingOctaves, settled.closingOctaves].map((octaves) =>
    voicedRuns(f0Hz.subarray(first, end), (octaves * stepSeconds) / settled.perSeconds).filter(
      (run) => run.end - run.first >= Math.round(settled.seconds / stepSeconds),
    ),
  );
  const last = closing.at(-1);
  return {
    first: first + (opening.at(0)?.first ?? 0),
    end: last ? endOfGlide(f0Hz.subarray(0, end), first + last.end, stepSeconds) : end,
  };
}

/** A final rise or fall may grow as steep as a leap. It is told from one by going on the way that it was going. */
function endOfGlide(f0Hz: Float32Array, from: number, stepSeconds: number): number {
  const octavesUpTo = (frame: number, frames = 1): number => Math.log2(f0Hz[frame] / f0Hz[frame - frames]);
  const trend = octavesUpTo(from - 1, Math.max(1, Math.round(glide.seconds / stepSeconds)));
  if (!(Math.abs(trend) >= glide.leastOctaves)) return from;
  let end = from;
  for (let frame = from; frame < f0Hz.length; frame++) {
    const step = Math.sign(trend) * octavesUpTo(frame);
    if (!(step > -glide.wobbleOctaves && step < glide.mostStepOctaves)) break;
    // The level frames after a glide come and go with what follows the speech.
    if (step >= glide.leastOctaves) end = frame + 1;
  }
  return end;
}

function withoutFades({ f0Hz, levelDb, stepSeconds }: PitchTrack, { first, end }: Run): Run {
  if (!levelDb) return { first, end };
  const levels = levelDb.slice(first, end).map((level, frame) => (f0Hz[first + frame] > 0 ? level : NaN));
  const reach = Math.ceil(fadeReachSeconds / stepSeconds);
  const [openingDb, closingDb] = [levels.subarray(0, reach), levels.subarray(-reach)].map(
    (part) => max(part) ?? NaN,
  );
  return {
    first: first + levels.findIndex((level) => level >= openingDb - fadeDb),
    end: first + levels.findLastIndex((level) => level >= closingDb - fadeDb) + 1,
  };
}
