import { least, mean, range } from 'd3-array';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import type { ShownPoint } from '../pitch/restate';
import { pitchAt, type PitchTrack } from '../pitch/track';
import { locatePoints } from './locate';
import type { SamplingPlace } from './sample';

/** How badly a point fits where the track has no voice. */
const unvoicedOctaves = 1 / 12;

/**
 * A stored contour at the times that it was most likely sampled at, on a track that may since have changed.
 * `seconds` is the row's stored duration, if it is known.
 */
export function placeShown(
  track: PitchTrack,
  hertz: readonly number[],
  { seconds, ...place }: SamplingPlace & { seconds?: number },
  settings?: Pick<ExtractionSettings, 'sample' | 'points'>,
): ShownPoint[] {
  const count = hertz.length;
  if (count < 2) return [];
  const spread = (first: number, length: number): number[] =>
    range(count).map((point) => first + (length * point) / (count - 1));
  const isInNuclei = settings?.sample === 'nuclei';
  const located = locatePoints(
    track,
    place,
    count,
    isInNuclei ? settings : { sample: 'whole', points: count },
  );
  const { stretch } = place;
  // The voiced stretch may now begin or end elsewhere, but the row still has its length.
  const others = [
    ...(seconds ? [spread(located[0], seconds), spread(located[count - 1] - seconds, seconds)] : []),
    ...(stretch ? [spread(stretch.startSeconds, stretch.endSeconds - stretch.startSeconds)] : []),
  ];
  const misfit = (times: number[]): number =>
    mean(times, (time, point) => {
      const octaves = Math.log2(hertz[point] / pitchAt(track, time));
      return Number.isNaN(octaves) ? unvoicedOctaves : Math.abs(octaves - Math.round(octaves));
    }) ?? Infinity;
  const times = isInNuclei ? located : (least([located, ...others], misfit) ?? located);
  return times.flatMap((time, point) => (hertz[point] > 0 ? { seconds: time, hertz: hertz[point] } : []));
}
