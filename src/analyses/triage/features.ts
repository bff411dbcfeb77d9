import type { JobContext } from '../../base/job';
import type { Services } from '../../base/pool';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import type { Corpus } from '../../corpus/table/corpus';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { AcousticReader } from '../../learn/features/reader';
import {
  analyseSound,
  statisticsOf,
  type Bandwidth,
  type FeatureRecipe,
} from '../../learn/features/statistics';
import type { Matrix } from '../../numeric/matrix';
import { acousticRateHz } from '../../signal/acoustics/frames';
import type { PitchTrack } from '../../signal/pitch/track';
import { resample } from '../../signal/resample';
import { readRowSound } from '../../signal/row-sound';
import { openWav2vec2 } from '../../signal/wav2vec2';

export const featureSets = ['acoustic', 'wav2vec2'] as const;

export interface ArousalRecipe extends FeatureRecipe {
  features: (typeof featureSets)[number];
  /** One for a support vector machine, several for a ranker. */
  chunkCount: number;
}

/** Raise it when features or segments change, so that cached results are not used. */
export const methodVersion = 2;

const kindOf = ({ features }: ArousalRecipe) => (features === 'acoustic' ? 'statistics' : features);

/** From a stretch of `sound`, which is at `acousticRateHz`, to a row of features for each chunk. */
export function describer(
  sound: Sound,
  track: PitchTrack,
  recipe: ArousalRecipe,
  services: Services,
): Promise<(stretch: Stretch) => Matrix> {
  return statisticsOf(analyseSound(sound, recipe, track), kindOf(recipe), recipe, services);
}

/** Fetches a pretrained model, or asks for consent, once and before any task starts. */
export async function prepareFeatures(recipe: ArousalRecipe, { pretrained }: Services): Promise<void> {
  if (recipe.features === 'wav2vec2') await openWav2vec2(pretrained, recipe);
}

export interface RowPlace {
  path: string;
  stretch?: Stretch;
  channel?: number;
}

export async function soundAt({ path, stretch, channel }: RowPlace, { files }: Services): Promise<Sound> {
  return resample(await readRowSound(files, path, stretch, channel), acousticRateHz);
}

export async function locateRows(
  corpus: Corpus,
  rows: readonly number[],
  { files }: Services,
): Promise<RowPlace[]> {
  const index = await RecordingIndex.ofCorpus(files, corpus.path);
  const places: RowPlace[] = [];
  for (const row of rows) {
    places.push({
      path: await index.require(corpus.files[row]),
      stretch: corpus.stretch(row),
      channel: corpus.channel(row),
    });
  }
  return places;
}

/** On the band that the corpus's recordings share, also with any of `other`. */
export async function describeRows(
  corpus: Corpus,
  rows: readonly number[],
  recipe: ArousalRecipe,
  context: JobContext,
  other: Bandwidth = {},
): Promise<{ items: Matrix[]; bandwidth: Bandwidth; notes: string[] }> {
  const reader = new AcousticReader(corpus, { ...recipe, band: other.band }, context);
  const onProgress = (fraction: number): void => context.progress(fraction, 'Measuring segments');
  const features = await reader.readOnSharedBand([kindOf(recipe)], rows, onProgress, other.limitHz);
  const unusable = rows.filter((row) => !features.has(row));
  if (unusable.length > 0) throw reader.refusal('Not every segment can be measured.', unusable);
  const items = rows.flatMap((row) => features.get(row) ?? []);
  return { items, bandwidth: reader.bandwidth, notes: reader.notes() };
}
