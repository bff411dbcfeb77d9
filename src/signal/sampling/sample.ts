import { range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { spansWithin, type TimeSpan } from '../../formats/praat/textgrid';
import { fillGaps, valueAt } from '../../numeric/series';
import { frameTime, sliceTrack, type PitchTrack } from '../pitch/track';
import { withLowEnding } from './creaky-ending';
import { voicedStretch } from './voiced-stretch';

export interface SampledContour {
  timesSeconds: number[];
  /** A point in a gap lies on the line between the voiced frames around it. */
  f0Hz: number[];
  /** At the same times, if the track has levels. */
  levelsDb?: number[];
  /** Of each nucleus, or of the one voiced stretch. */
  durationsSeconds: number[];
}

/** Where a row lies in its recording. */
export interface SamplingPlace {
  /** Default: the whole recording. */
  stretch?: TimeSpan;
  /** For `nuclei`: all those of the recording, from `chooseNuclei`. */
  nuclei?: readonly TimeSpan[];
}

/** Gerazov and Wagner (2021). */
const nucleusShares = [0.1, 0.3, 0.5, 0.7, 0.9];
const shortestVoicedSeconds = 0.025;

/** Throws an `InputError` that gives the reason if there is too little voice for a contour. */
export function sampleContour(
  recording: PitchTrack,
  { stretch, nuclei = [] }: SamplingPlace,
  { sample, points }: Pick<ExtractionSettings, 'sample' | 'points'>,
): SampledContour {
  const track = stretch ? sliceTrack(recording, stretch) : recording;
  if (track.f0Hz.length === 0) throw new InputError('It is too short, or lies outside the recording.');
  if (!track.f0Hz.some((hertz) => hertz > 0)) throw new InputError('Nothing in it is voiced.');
  return sample === 'whole'
    ? sampleWhole(track, points)
    : sampleNuclei(track, stretch ? spansWithin(nuclei, stretch) : nuclei);
}

function sampleWhole(track: PitchTrack, points: number): SampledContour {
  const { first, end } = voicedStretch(track);
  const startSeconds = frameTime(track, first);
  const seconds = frameTime(track, end - 1) - startSeconds;
  if (seconds < shortestVoicedSeconds)
    throw new InputError(`It is voiced for under ${1000 * shortestVoicedSeconds} ms.`);
  const times = Array.from({ length: points }, (_, point) => startSeconds + (seconds * point) / (points - 1));
  // A point stands for the frames that are nearer to it than to the next.
  const reachFrames = Math.floor((end - first) / (points - 1) / 2);
  return { ...sampleAt(withLowEnding(track, end), times, reachFrames), durationsSeconds: [seconds] };
}

function sampleNuclei(track: PitchTrack, nuclei: readonly TimeSpan[]): SampledContour {
  if (nuclei.length === 0) throw new InputError('It has none of the vowels that are sampled.');
  const durationsSeconds = nuclei.map(({ startSeconds, endSeconds }) => endSeconds - startSeconds);
  const times = nuclei.flatMap(({ startSeconds }, index) =>
    nucleusShares.map((share) => startSeconds + share * durationsSeconds[index]),
  );
  return { ...sampleAt(track, times, 0), durationsSeconds };
}

function sampleAt(
  track: PitchTrack,
  timesSeconds: number[],
  reachFrames: number,
): Omit<SampledContour, 'durationsSeconds'> {
  const positions = timesSeconds.map((seconds) => (seconds - track.startSeconds) / track.stepSeconds);
  const hasVoice = (frame: number): boolean => track.f0Hz[frame] > 0 || track.creak?.[frame] === 1;
  const voicedCount = positions
    .map(Math.round)
    .filter((frame) => range(frame - reachFrames, frame + reachFrames + 1).some(hasVoice)).length;
  if (voicedCount < positions.length / 2) {
    throw new InputError(`Under half of its samples are voiced.`);
  }
  const octaves = fillGaps(track.f0Hz.map(Math.log2));
  const { levelDb } = track;
  return {
    timesSeconds,
    f0Hz: positions.map((position) => 2 ** valueAt(octaves, position)),
    levelsDb: levelDb && positions.map((position) => valueAt(levelDb, position)),
  };
}
