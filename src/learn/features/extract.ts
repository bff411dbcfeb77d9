// The acoustic features of a stretch of a recording, for every model that learns from sound, and their cache.
import { range } from 'd3-array';
import { InputError, orReason, type Failure } from '../../base/errors';
import { defineTask, type Services } from '../../base/pool';
import { withRecording } from '../../formats/audio/read';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { matrixFromRows, type Matrix } from '../../numeric/matrix';
import { bandLimitHz } from '../../signal/acoustics/band';
import { speechCepstra } from '../../signal/acoustics/cepstra';
import { acousticRateHz } from '../../signal/acoustics/frames';
import { loudSegments, spokenSeries } from '../../signal/acoustics/segments';
import { resample } from '../../signal/resample';
import { wav2vec2Identity } from '../../signal/wav2vec2';
import { thinRows } from '../sequences';
import { analyseSound, statisticsOf, wholeOf, type AnalysedSound, type FeatureRecipe } from './statistics';

/** Part of every cache key: raise it when any of these features changes. */
export const featuresVersion = 3;
const shortestSeconds = 0.05;
/** Of a longer row, the middle is measured. */
const longestSeconds = 60;
const silentPeak = 1e-4;

export interface Clip {
  path: string;
  stretch?: Stretch;
}

const statistics =
  (kind: 'statistics' | 'wav2vec2') =>
  async (analysed: AnalysedSound, recipe: FeatureRecipe, services: Services) =>
    (await statisticsOf(analysed, kind, recipe, services))(wholeOf(analysed.sound));

const extractors = {
  cepstra: ({ sound }) => speechCepstra(sound, 'personal'),
  centredCepstra: ({ sound }) => speechCepstra(sound, 'shared'),
  segments: ({ frames }) => loudSegments(frames()),
  course({ frames }) {
    const { tune, levelDb, semitones, cepstrum } = spokenSeries(frames());
    const channels = [tune, levelDb, semitones, ...cepstrum];
    return matrixFromRows(range(tune.length).map((frame) => channels.map((values) => values[frame])));
  },
  statistics: statistics('statistics'),
  wav2vec2: statistics('wav2vec2'),
} satisfies Record<
  string,
  (analysed: AnalysedSound, recipe: FeatureRecipe, services: Services) => Matrix | Promise<Matrix>
>;

export type AcousticKind = keyof typeof extractors;

export interface FeatureRequest {
  kinds: readonly AcousticKind[];
  recipe: FeatureRecipe;
  /** Longer sequences are thinned to this. */
  mostRows: number;
}

export interface ClipRequest extends Clip {
  /** Also find the recording's bandwidth, from this stretch of it. */
  probe?: { stretch?: Stretch };
}

export interface ClipFeatures {
  /** One for each kind. */
  matrices: Matrix[];
  limitHz?: number;
}

/** A recording is decoded only if the cache lacks something. */
export const extractFeatures = defineTask(
  'learn.extractFeatures',
  async (input: FeatureRequest & { clips: ClipRequest[] }, services) => {
    const results: (ClipFeatures | Failure)[] = [];
    for (const clip of input.clips) results.push(await orReason(() => featuresOfClip(clip, input, services)));
    return results;
  },
);

async function featuresOfClip(
  { probe, ...clip }: ClipRequest,
  { kinds, recipe, mostRows }: FeatureRequest,
  services: Services,
): Promise<ClipFeatures> {
  const { files, cache } = services;
  const key = ['acoustic features', featuresVersion, await files.contentHash(clip.path)];
  const isSegment = recipe.chunkCount !== undefined;
  let decoded: Decoded | undefined;
  let analysed: AnalysedSound | undefined;
  const decodeOnce = async () => (decoded ??= await decode(clip, isSegment, services));

  const matrices: Matrix[] = [];
  for (const kind of kinds) {
    const model = kind === 'wav2vec2' ? await wav2vec2Identity(files, recipe) : undefined;
    const matrix = await cache.remember<Matrix>(
      [...key, kind, clip.stretch, recipe.band, recipe.chunkCount, model],
      async () =>
        extractors[kind]((analysed ??= analyseSound((await decodeOnce()).sound, recipe)), recipe, services),
    );
    if (matrix.rows === 0) throw new InputError('It is silent.');
    matrices.push(thinRows(matrix, Math.max(mostRows, recipe.chunkCount ?? 0)));
  }
  const limitHz =
    probe &&
    (await cache.remember([...key, 'band limit', probe.stretch], async () => {
      const { sound, recordedRateHz } = await (probe.stretch
        ? decode({ ...clip, ...probe }, true, services)
        : decodeOnce());
      return bandLimitHz(sound, recordedRateHz);
    }));
  return { matrices, limitHz };
}

interface Decoded {
  sound: Sound;
  recordedRateHz: number;
}

/** A segment is taken as it is, as it will be when a whole recording is scored. */
async function decode({ path, stretch }: Clip, isSegment: boolean, { files }: Services): Promise<Decoded> {
  const recorded = await withRecording(files, path, (recording) => {
    const start = Math.max(0, stretch?.startSeconds ?? 0);
    const end = Math.min(stretch?.endSeconds ?? Infinity, recording.durationSeconds);
    if (isSegment ? end <= start : end - start < shortestSeconds)
      throw new InputError('It is too short, or lies outside the recording.');
    const excess = isSegment ? 0 : Math.max(0, end - start - longestSeconds);
    return recording.read({ startSeconds: start + excess / 2, endSeconds: end - excess / 2 });
  });
  if (!isSegment && !recorded.samples.some((sample) => Math.abs(sample) > silentPeak))
    throw new InputError('It is silent.');
  return { sound: resample(recorded, acousticRateHz), recordedRateHz: recorded.rateHz };
}
