import { range } from 'd3-array';
import { isInputError } from '../../base/errors';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { frameTime, type PitchTrack } from '../pitch/track';
import { sampleContour, type SamplingPlace } from './sample';
import { voicedStretch } from './voiced-stretch';

/**
 * The times at which a row's `count` stored values were sampled. `settings` are those that it was extracted
 * with. Without them the times are a guess: ProsoBeast's five to a nucleus if that gives `count`, and otherwise
 * evenly over the row's stretch or, if it has none, over the voiced part of the recording.
 */
export function locatePoints(
  track: PitchTrack,
  place: SamplingPlace,
  count: number,
  settings: Pick<ExtractionSettings, 'sample' | 'points'> = { sample: 'nuclei', points: count },
): number[] {
  try {
    const { timesSeconds } = sampleContour(track, place, settings);
    if (timesSeconds.length === count) return timesSeconds;
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
  const { first, end } = voicedStretch(track);
  const { startSeconds, endSeconds } = place.stretch ?? {
    startSeconds: frameTime(track, first),
    endSeconds: frameTime(track, (end || track.f0Hz.length) - 1),
  };
  return range(count).map(
    (point) => startSeconds + ((endSeconds - startSeconds) * point) / Math.max(1, count - 1),
  );
}
