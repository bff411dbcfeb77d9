// A fixed number of statistics for any stretch of a sound that is analysed once.
import { range } from 'd3-array';
import * as z from 'zod';
import type { Services } from '../../base/pool';
import type { ModelAccess } from '../../base/pretrained';
import { lengthOf } from '../../corpus/keys/stretches';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { matrixFromRows, type Matrix } from '../../numeric/matrix';
import { limitToBand, type Band } from '../../signal/acoustics/band';
import { acousticRateHz, describeFrames, type AcousticFrames } from '../../signal/acoustics/frames';
import { acousticStatistics } from '../../signal/acoustics/statistics';
import { wav2vec2Statistics } from '../../signal/acoustics/wav2vec2-statistics';
import type { PitchTrack } from '../../signal/pitch/track';
import { trackPitch } from '../../signal/pitch/tracker';
import { wideBounds } from '../../signal/pitch/voice';

export interface FeatureRecipe extends ModelAccess {
  /** Default: all of the sound. */
  band?: Band;
  /** For segments whose arousal is scored: statistics of this many parts, and pitch within wide bounds. */
  chunkCount?: number;
}

/** What a model's file holds of the recordings that it learnt from. */
export const bandwidthSchema = z.object({
  /** The highest frequency of the narrowest. */
  limitHz: z.number().positive().optional(),
  /** What every sound is narrowed to, if they differed. */
  band: z
    .object({ lowHz: z.number().nonnegative(), highHz: z.number().max(acousticRateHz / 2) })
    .refine(({ lowHz, highHz }) => lowHz < highHz, 'The band is empty.')
    .optional(),
});

export type Bandwidth = z.infer<typeof bandwidthSchema>;

export interface AnalysedSound {
  sound: Sound;
  frames: () => AcousticFrames;
}

const shortestChunkSeconds = 1.5;

/** Bounds fitted to a calm speaker would cut off the very outburst that is sought. */
export function trackWidely(sound: Sound): PitchTrack {
  return trackPitch(sound, wideBounds);
}

/** `recorded` is at `acousticRateHz`. Its `track` saves time, unless the band is narrowed. */
export function analyseSound(
  recorded: Sound,
  { band, chunkCount }: FeatureRecipe,
  track?: PitchTrack,
): AnalysedSound {
  const sound = band ? limitToBand(recorded, band) : recorded;
  const pitch = (): PitchTrack =>
    track && !band ? track : chunkCount ? trackWidely(sound) : trackPitch(sound);
  let frames: AcousticFrames | undefined;
  return { sound, frames: () => (frames ??= describeFrames(sound, pitch())) };
}

/** Gives a function from a stretch to a row of statistics for each of its chunks. */
export async function statisticsOf(
  { sound, frames }: AnalysedSound,
  kind: 'statistics' | 'wav2vec2',
  recipe: FeatureRecipe,
  { pretrained }: Services,
): Promise<(stretch: Stretch) => Matrix> {
  const summarise =
    kind === 'wav2vec2'
      ? await wav2vec2Statistics(sound, pretrained, recipe)
      : (stretch?: Stretch) => acousticStatistics(frames(), stretch);
  const { chunkCount } = recipe;
  if (chunkCount === undefined) return () => matrixFromRows([summarise()]);
  // Short stretches get as many chunks as long ones, by overlapping them more.
  return (stretch) => {
    const seconds = Math.max(shortestChunkSeconds, lengthOf(stretch) / chunkCount);
    return matrixFromRows(spreadOver(stretch, chunkCount, seconds).map((chunk) => summarise(chunk)));
  };
}

export function wholeOf({ samples, rateHz }: Sound): Stretch {
  return { startSeconds: 0, endSeconds: samples.length / rateHz };
}

/** `count` stretches of one length, the first at the start and the last at the end. */
export function spreadOver(stretch: Stretch, count: number, seconds: number): Stretch[] {
  const length = Math.min(seconds, lengthOf(stretch));
  return range(count).map((index) => {
    const startSeconds =
      stretch.startSeconds + (index * (lengthOf(stretch) - length)) / Math.max(1, count - 1);
    return { startSeconds, endSeconds: startSeconds + length };
  });
}
