import { greatest } from 'd3-array';
import { isInputError } from '../../base/errors';
import type { Services } from '../../base/pool';
import type { ModelAccess } from '../../base/pretrained';
import { defaultExtraction } from '../../corpus/settings/extraction';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { wholeOf } from '../../learn/features/statistics';
import { fillGaps } from '../../numeric/series';
import { frameTime, type PitchTrack } from '../../signal/pitch/track';
import { countPitches } from '../../signal/pitch/voice';
import { sampleContour, type SampledContour } from '../../signal/sampling/sample';
import { voicedStretch } from '../../signal/sampling/voiced-stretch';
import { estimateSnrDb } from '../../signal/snr';
import { histogramOf, type PitchHistogram } from '../../speech/tracks';
import { windowsOver } from './cuts';
import { describer } from './features';
import { recipeFor, scorerOf, type ArousalModel } from './model';
import { effortMeasure, type Effort } from './rule';

export interface Scoring extends ModelAccess {
  /** Without one, the rule scores. */
  model?: ArousalModel;
}

export interface Measured extends Stretch {
  effort: Effort;
  /** From 0 to 1. The rule fills it in once the whole recording is known. */
  arousal: number;
}

export interface Segment extends Stretch {
  snrDb: number;
  contour?: SampledContour;
  pitches: PitchHistogram;
  /** Absent, like the windows, for a segment that is too noisy to score. */
  whole?: Measured;
  windows: Measured[];
}

export const noisyAtDb = 5;
/** A window that is mostly a pause says little, and would win by chance. */
const leastVoicedSeconds = 0.5;

/** Gives a function that measures a segment, from its own sound and the time at which that starts. */
export function segmentMeasure({ model, ...access }: Scoring, services: Services) {
  const score = model && scorerOf(model);
  return async (sound: Sound, track: PitchTrack, startSeconds: number): Promise<Segment> => {
    const own = wholeOf(sound);
    const inRecording = (stretch: Stretch): Stretch => ({
      startSeconds: startSeconds + stretch.startSeconds,
      endSeconds: startSeconds + stretch.endSeconds,
    });
    const snrDb = Math.round(10 * estimateSnrDb(sound.samples)) / 10;
    const segment = {
      ...inRecording(own),
      snrDb,
      contour: contourOf(track),
      pitches: histogramOf(countPitches([track])),
      windows: [],
    };
    if (!(snrDb > noisyAtDb)) return segment;

    const effortOf = effortMeasure(sound, track);
    const describe = model && (await describer(sound, track, recipeFor(model, access), services));
    const measure = (stretch: Stretch): Measured => ({
      ...inRecording(stretch),
      effort: effortOf(stretch),
      arousal: describe && score ? score(describe(stretch)) : NaN,
    });
    const whole = measure(own);
    const stretches = windowsOver(own);
    const windows =
      stretches.length > 1
        ? stretches.map(measure).filter(({ effort }) => effort.voicedSeconds >= leastVoicedSeconds)
        : [];
    return { ...segment, whole, windows: windows.length > 0 ? windows : [{ ...whole }] };
  };
}

export function peakOf({ windows }: Segment): Measured | undefined {
  return greatest(windows, ({ arousal }) => arousal);
}

/** Pauses are bridged first: they can fill half of a segment, and would leave it off the map. */
export function contourOf(track: PitchTrack): SampledContour | undefined {
  const { first, end } = voicedStretch(track);
  const f0Hz = fillGaps(track.f0Hz.subarray(first, end));
  const bridged = {
    startSeconds: frameTime(track, first),
    stepSeconds: track.stepSeconds,
    f0Hz,
    voicing: f0Hz.map(() => 1),
  };
  try {
    return sampleContour(bridged, {}, defaultExtraction);
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}
