import type { JobContext } from '../../base/job';
import { defineTask, runAll, type Services } from '../../base/pool';
import type { ModelAccess } from '../../base/pretrained';
import type { Corpus } from '../../corpus/table/corpus';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { lengthOf } from '../../corpus/keys/stretches';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { matrixFromRows, type Matrix } from '../../numeric/matrix';
import { acousticRateHz, describeFrames } from '../../signal/acoustics/frames';
import { acousticStatistics } from '../../signal/acoustics/statistics';
import { wav2vec2Statistics } from '../../signal/acoustics/wav2vec2-statistics';
import type { PitchTrack } from '../../signal/pitch/track';
import { trackPitch } from '../../signal/pitch/tracker';
import { wideBounds } from '../../signal/pitch/voice';
import { resample } from '../../signal/resample';
import { readRowSound } from '../../signal/row-sound';
import { openWav2vec2 } from '../../signal/wav2vec2';
import { spreadOver } from './cuts';

export const featureSets = ['acoustic', 'wav2vec2'] as const;

export interface FeatureRecipe extends ModelAccess {
  features: (typeof featureSets)[number];
  /** One for a support vector machine, several for a ranker. */
  chunkCount: number;
}

/** A row of features for each chunk of a stretch. */
export type Describe = (stretch: Stretch) => Matrix;

/** Raise it when features or segments change, so that cached results are not used. */
export const methodVersion = 2;
const shortestChunkSeconds = 1.5;

/** Bounds fitted to a calm speaker would cut off the very outburst that is sought. */
export function trackWidely(sound: Sound): PitchTrack {
  return trackPitch(sound, wideBounds);
}

export function wholeOf({ samples, rateHz }: Sound): Stretch {
  return { startSeconds: 0, endSeconds: samples.length / rateHz };
}

/** `sound` is at `acousticRateHz`. */
export async function describer(
  sound: Sound,
  track: PitchTrack,
  recipe: FeatureRecipe,
  services: Services,
): Promise<Describe> {
  let summarise: (stretch: Stretch) => Float32Array;
  if (recipe.features === 'acoustic') {
    const frames = describeFrames(sound, track);
    summarise = (stretch) => acousticStatistics(frames, stretch);
  } else {
    summarise = await wav2vec2Statistics(sound, services.pretrained, recipe);
  }
  // Short stretches get as many chunks as long ones, by overlapping them more.
  const { chunkCount } = recipe;
  return (stretch) =>
    matrixFromRows(
      spreadOver(stretch, chunkCount, Math.max(shortestChunkSeconds, lengthOf(stretch) / chunkCount)).map(
        summarise,
      ),
    );
}

/** Fetches a pretrained model, or asks for consent, once and before any task starts. */
export async function prepareFeatures(recipe: FeatureRecipe, { pretrained }: Services): Promise<void> {
  if (recipe.features === 'wav2vec2') await openWav2vec2(pretrained, recipe);
}

export interface RowPlace {
  path: string;
  stretch?: Stretch;
}

export async function soundAt({ path, stretch }: RowPlace, { files }: Services): Promise<Sound> {
  return resample(await readRowSound(files, path, stretch), acousticRateHz);
}

export async function locateRows(
  corpus: Corpus,
  rows: readonly number[],
  { files }: Services,
): Promise<RowPlace[]> {
  const index = await RecordingIndex.ofCorpus(files, corpus.path);
  const places: RowPlace[] = [];
  for (const row of rows) {
    places.push({ path: await index.require(corpus.files[row]), stretch: corpus.stretch(row) });
  }
  return places;
}

const describeRowTask = defineTask(
  'triage.describeRow',
  async ({ place, recipe }: { place: RowPlace; recipe: FeatureRecipe }, services) => {
    const key = [
      'triage.row',
      methodVersion,
      await services.files.contentHash(place.path),
      place.stretch,
      recipe.features,
      recipe.chunkCount,
      recipe.modelFolder,
    ];
    return services.cache.remember(key, async () => {
      const sound = await soundAt(place, services);
      return (await describer(sound, trackWidely(sound), recipe, services))(wholeOf(sound));
    });
  },
);

export async function describeRows(
  corpus: Corpus,
  rows: readonly number[],
  recipe: FeatureRecipe,
  context: JobContext,
): Promise<Matrix[]> {
  await prepareFeatures(recipe, context);
  const inputs = (await locateRows(corpus, rows, context)).map((place) => ({ place, recipe }));
  return runAll(context.pool, describeRowTask, inputs, (fraction) =>
    context.progress(fraction, 'Measuring segments'),
  );
}
