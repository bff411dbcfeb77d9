import { range } from 'd3-array';
import { InputError } from '../../base/errors';
import { defineTask, type Services } from '../../base/pool';
import type { ModelAccess } from '../../base/pretrained';
import { withRecording } from '../../formats/audio/read';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { thinRows } from '../../learn/sequences';
import { matrixFromRows, type Matrix } from '../../numeric/matrix';
import { speechCepstra } from '../../signal/acoustics/cepstra';
import { acousticRateHz, describeFrames, type AcousticFrames } from '../../signal/acoustics/frames';
import { loudSegments, spokenSeries } from '../../signal/acoustics/segments';
import { acousticStatistics } from '../../signal/acoustics/statistics';
import { wav2vec2Statistics } from '../../signal/acoustics/wav2vec2-statistics';
import { orReason, type Untracked } from '../../signal/pitch/recordings';
import { trackPitch } from '../../signal/pitch/tracker';
import { resample } from '../../signal/resample';

/** Part of every cache key: raise it when any of these features changes. */
const featuresVersion = 1;
const shortestSeconds = 0.05;
/** Of a longer row, the middle is heard. */
const longestSeconds = 60;
const silentPeak = 1e-4;

export interface Clip {
  path: string;
  stretch?: Stretch;
}

interface Analysed {
  sound: Sound;
  frames: () => AcousticFrames;
}

const describers = {
  cepstra: ({ sound }) => speechCepstra(sound, 'personal'),
  centredCepstra: ({ sound }) => speechCepstra(sound, 'shared'),
  statistics: ({ frames }) => matrixFromRows([acousticStatistics(frames())]),
  segments: ({ frames }) => loudSegments(frames()),
  course({ frames }) {
    const { tune, levelDb, semitones, cepstrum } = spokenSeries(frames());
    const channels = [tune, levelDb, semitones, ...cepstrum];
    return matrixFromRows(range(tune.length).map((frame) => channels.map((values) => values[frame])));
  },
  wav2vec2: async ({ sound }, { pretrained }, access) =>
    matrixFromRows([(await wav2vec2Statistics(sound, pretrained, access))()]),
} satisfies Record<
  string,
  (clip: Analysed, services: Services, access: ModelAccess) => Matrix | Promise<Matrix>
>;

export type SoundFeatures = keyof typeof describers;

interface Request {
  kinds: SoundFeatures[];
  /** Longer sequences are thinned to this. */
  mostRows: number;
  access: ModelAccess;
}

/** For each clip, a matrix of each kind. A recording is decoded only if the cache lacks one. */
export const describeClips = defineTask(
  'classify.describe',
  async (input: Request & { clips: Clip[] }, services) => {
    const results: (Matrix[] | Untracked)[] = [];
    for (const clip of input.clips) results.push(await orReason(() => describeClip(clip, input, services)));
    return results;
  },
);

async function describeClip(clip: Clip, { kinds, mostRows, access }: Request, services: Services) {
  const stamp = await services.files.contentHash(clip.path);
  let analysed: Analysed | undefined;
  const matrices: Matrix[] = [];
  for (const kind of kinds) {
    const model = kind === 'wav2vec2' ? access.modelFolder : undefined;
    const matrix = await services.cache.remember<Matrix>(
      ['voices', featuresVersion, kind, model, stamp, clip.stretch],
      async () => describers[kind]((analysed ??= await analyse(clip, services)), services, access),
    );
    if (matrix.rows === 0) throw new InputError('It is silent.');
    matrices.push(thinRows(matrix, mostRows));
  }
  return matrices;
}

async function analyse({ path, stretch }: Clip, { files }: Services): Promise<Analysed> {
  const heard = await withRecording(files, path, (recording) => {
    const start = Math.max(0, stretch?.startSeconds ?? 0);
    const end = Math.min(stretch?.endSeconds ?? Infinity, recording.durationSeconds);
    if (end - start < shortestSeconds)
      throw new InputError('It is too short, or lies outside the recording.');
    const excess = Math.max(0, end - start - longestSeconds);
    return recording.read({ startSeconds: start + excess / 2, endSeconds: end - excess / 2 });
  });
  if (!heard.samples.some((sample) => Math.abs(sample) > silentPeak)) throw new InputError('It is silent.');
  const sound = resample(heard, acousticRateHz);
  let frames: AcousticFrames | undefined;
  return { sound, frames: () => (frames ??= describeFrames(sound, trackPitch(sound))) };
}
