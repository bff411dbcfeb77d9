// Speech often ends in creak, or rises again out of it. Both are much fainter than the voice before them.
import { max } from 'd3-array';
import { runsWhere, type Run } from '../pitch/runs';
import type { PitchTrack } from '../pitch/track';

/** Creak that closes a vowel for less than `closing` is a glottal stop. Apart from the voice, it is a syllable. */
const leastSeconds = { closing: 0.1, apart: 0.05 };
/** A gap of this length holds a consonant, and a longer one a pause. */
const gapSeconds = { consonant: 0.05, pause: 0.4 };
/**
 * How far below the speech creak may be. The release of a plosive crackles like brief, faint creak, and is by
 * far the likelier of the two after a voice that ends an octave above its floor.
 */
const faintDb = { long: 30, brief: 20, briefAfterHigh: 10 };
const briefSeconds = 0.12;
/** Voice that comes out of creak does so at once, and not much more faintly. */
const rise = { withinSeconds: 0.1, leastSeconds: 0.03, belowCreakDb: 8 };
/** The least time in which a voice falls to the bottom of its range. */
const fallSeconds = 0.1;

/** The frame after the speech, given the frame after its clear voice. */
export function endAfterCreak(track: PitchTrack, voiceEnd: number, speechDb: number): number {
  const { f0Hz, creak, floorHz, levelDb, stepSeconds } = track;
  if (!creak || !floorHz || !levelDb) return voiceEnd;
  const briefDb = f0Hz[voiceEnd - 1] > 2 * floorHz ? faintDb.briefAfterHigh : faintDb.brief;

  let end = voiceEnd;
  for (const run of runsWhere(f0Hz.length, (frame) => creak[frame] > 0)) {
    const [gap, seconds] = [(run.first - end) * stepSeconds, (run.end - run.first) * stepSeconds];
    if (gap > gapSeconds.pause) break;
    const peakDb = max(levelDb.subarray(run.first, run.end)) ?? -Infinity;
    if (seconds < leastSeconds.apart || speechDb - peakDb > (seconds < briefSeconds ? briefDb : faintDb.long))
      continue;
    const closesVowel = end === voiceEnd && gap < gapSeconds.consonant;
    if (!closesVowel || (run.end - end) * stepSeconds >= leastSeconds.closing) end = Math.max(end, run.end);
    if (run.end >= voiceEnd) end = Math.max(end, endOfRise(track, run, peakDb - rise.belowCreakDb));
  }
  return end;
}

/** 0 if no voice follows. */
function endOfRise({ f0Hz, levelDb, stepSeconds }: PitchTrack, creak: Run, leastDb: number): number {
  const isHeard = (frame: number): boolean => f0Hz[frame] > 0 && (levelDb?.[frame] ?? 0) >= leastDb;
  let first = creak.end;
  while ((first - creak.end) * stepSeconds < rise.withinSeconds && !isHeard(first)) first++;
  let end = first;
  while (isHeard(end)) end++;
  return (end - first) * stepSeconds >= rise.leastSeconds ? end : 0;
}

/**
 * Gives the speaker's floor to creak that ends the speech and has no pitch. It is heard as low, and holding the
 * last pitch would turn a fall into a plateau.
 */
export function withLowEnding(track: PitchTrack, end: number): PitchTrack {
  const { creak, floorHz, stepSeconds } = track;
  if (!creak || !floorHz || track.f0Hz[end - 1] > 0) return track;
  const f0Hz = track.f0Hz.slice();
  const lastVoiced = f0Hz.subarray(0, end).findLastIndex((hertz) => hertz > 0);
  const fallen = Math.min(end - 1, lastVoiced + Math.round(fallSeconds / stepSeconds));
  f0Hz.fill(Math.min(floorHz, f0Hz[lastVoiced]), Math.max(creak.indexOf(1, lastVoiced + 1), fallen), end);
  return { ...track, f0Hz };
}
