// What each pass does to one piece of one file. Candidates do not depend on the bounds, so the first pass
// leaves them in the cache for the second, and for later runs.
import { defineTask, type Services } from '../../base/pool';
import type { Channels } from '../channels/compare';
import { withoutCrosstalk } from '../channels/crosstalk';
import { channelsOf, withSpeech } from '../channels/read';
import { resampleBlocks } from '../resample';
import { analysisRateHz } from './bands';
import { findCandidates } from './candidates';
import { countPieces, pathOfPiece, stretchAround } from './pieces';
import type { PitchTrack } from './track';
import { countPitches, wideBounds, type PitchBounds, type PitchCounts } from './voice';
import { peakLevel } from './voicing';

/** Raise it whenever `findCandidates` changes its results. */
const candidatesVersion = 7;

/** A file that holds a track already is one piece. */
export interface Piece {
  path: string;
  isTracked: boolean;
  /** Default: the best. */
  channel?: number;
  piece: number;
}

export interface FirstPass {
  pieceCount: number;
  peakDb: number;
  counts: PitchCounts;
  /** Only if there are several. */
  channels?: Channels;
}

export const firstPass = defineTask(
  'pitch.firstPass',
  async ({ path, isTracked, channel, piece }: Piece, services): Promise<FirstPass> => {
    if (isTracked)
      return { pieceCount: 1, peakDb: 0, counts: countPitches([await readTrack(services, path)]) };
    const { candidates, pieceCount, channels } = await analyse(services, { path, channel, piece });
    const tracks = pieceCount > 0 ? [pathOfPiece(piece, candidates, wideBounds)] : [];
    return { pieceCount, peakDb: peakLevel(candidates), counts: countPitches(tracks), channels };
  },
);

export const secondPass = defineTask(
  'pitch.secondPass',
  async (
    { path, isTracked, channel, piece, voice, peakDb }: Piece & { voice: PitchBounds; peakDb: number },
    services,
  ): Promise<PitchTrack> => {
    if (isTracked) return readTrack(services, path);
    return pathOfPiece(piece, (await analyse(services, { path, channel, piece })).candidates, voice, peakDb);
  },
);

type SoundPiece = Omit<Piece, 'isTracked'>;

async function analyse(services: Services, piece: SoundPiece) {
  const heard = await listen(services, piece);
  const { crosstalk = [] } = heard.channels ?? {};
  let { candidates } = heard;
  for (const { from, gainDb } of crosstalk.filter(({ to }) => to === piece.channel))
    candidates = withoutCrosstalk(
      candidates,
      (await listen(services, { ...piece, channel: from })).candidates,
      gainDb,
    );
  return { ...heard, candidates };
}

async function listen({ files, cache }: Services, { path, channel, piece }: SoundPiece) {
  return cache.remember(
    ['pitch candidates', candidatesVersion, await files.contentHash(path), piece, channel],
    () =>
      withSpeech(files, { path, channel }, async (recording) => ({
        pieceCount: countPieces(recording.durationSeconds),
        channels: recording.channelCount > 1 ? await channelsOf(files, recording) : undefined,
        candidates: findCandidates(
          await resampleBlocks(recording.blocks(stretchAround(piece)), recording.rateHz, analysisRateHz),
        ),
      })),
  );
}

/** Loading the Praat readers takes as long as tracking ten seconds of speech, and most runs do not need them. */
async function readTrack({ files }: Services, path: string): Promise<PitchTrack> {
  return (await import('./praat')).readPraatTrack(files, path);
}
