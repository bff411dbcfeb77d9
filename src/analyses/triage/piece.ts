// A recording is worked through in pieces of a few minutes. They bound the memory, share one long recording
// among the threads, and are cached, which is how an interrupted run resumes.
import { orReason } from '../../base/errors';
import { defineTask, type Services } from '../../base/pool';
import { lengthOf } from '../../corpus/keys/stretches';
import { withRecording, type Recording } from '../../formats/audio/read';
import { trackWidely } from '../../learn/features/statistics';
import { acousticRateHz } from '../../signal/acoustics/frames';
import { findActivity, type Activity } from '../../signal/activity/activity';
import type { Channels } from '../../signal/channels/compare';
import { channelsOf, withSpeech } from '../../signal/channels/read';
import { resampleBlocks } from '../../signal/resample';
import { cutOut, quietestMoment, splitAt, splitSpeech } from './cuts';
import { methodVersion } from './features';
import { segmentMeasure, type Scoring, type Segment } from './segment';

export interface Piece {
  activity: Activity[];
  segments: Segment[];
}

interface PieceInput {
  path: string;
  piece: number;
  /** The times at which the speaker changes. No segment spans one. */
  cuts: readonly number[];
  channel?: number;
  scoring: Scoring;
  /** Stands for the model in cache keys. */
  modelStamp: unknown;
}

export interface Outline {
  durationSeconds: number;
  /** Only if there are several. */
  channels?: Channels;
}

/** Raise it when a piece holds something else. */
const pieceVersion = 3;
const pieceSeconds = 120;
/** A border moves this far to fall in a pause. */
const borderReachSeconds = 3;
const contextSeconds = 4;
const shortestSegmentSeconds = 0.2;

export function countPieces(durationSeconds: number): number {
  return Math.max(1, Math.round(durationSeconds / pieceSeconds));
}

// One unreadable file must not end a run over hundreds, so both tasks give a reason in place of an error.
export const durationTask = defineTask('triage.duration', (path: string, { files, cache }) =>
  orReason(() =>
    withRecording(files, path, async (recording): Promise<Outline> => {
      const { durationSeconds, channelCount } = recording;
      if (channelCount === 1) return { durationSeconds };
      const key = ['triage.channels', pieceVersion, await files.contentHash(path)];
      return { durationSeconds, channels: await cache.remember(key, () => channelsOf(files, recording)) };
    }),
  ),
);

export const pieceTask = defineTask('triage.piece', (input: PieceInput, services) =>
  orReason(() => rememberedPiece(input, services)),
);

async function rememberedPiece(
  { path, channel, piece, cuts, scoring, modelStamp }: PieceInput,
  services: Services,
): Promise<Piece> {
  const { files, cache } = services;
  const key = [
    'triage.piece',
    methodVersion,
    pieceVersion,
    await files.contentHash(path),
    channel,
    piece,
    cuts,
  ];
  const analyse = (): Promise<Piece> =>
    withSpeech(files, { path, channel }, (recording) =>
      analysePiece(recording, { piece, cuts, scoring }, services),
    );
  if (!scoring.model) return cache.remember(key, analyse);
  return cache.remember([...key, modelStamp], async () => {
    const result = await analyse();
    // It holds all that the rule and the label tracks need, too.
    await cache.remember(key, () => result);
    return result;
  });
}

async function analysePiece(
  recording: Recording,
  { piece, cuts, scoring }: Pick<PieceInput, 'piece' | 'cuts' | 'scoring'>,
  services: Services,
): Promise<Piece> {
  const [first, end] = [await border(recording, piece), await border(recording, piece + 1)];
  const origin = Math.max(0, Math.floor(first - contextSeconds));
  const blocks = recording.blocks({ startSeconds: origin, endSeconds: end + contextSeconds });
  const sound = await resampleBlocks(blocks, recording.rateHz, acousticRateHz);
  const own = findActivity(sound)
    .map(({ kind, startSeconds, endSeconds }) => ({
      kind,
      startSeconds: Math.max(first - origin, startSeconds),
      endSeconds: Math.min(end - origin, endSeconds),
    }))
    .filter((run) => lengthOf(run) > 1 / acousticRateHz);

  const measure = segmentMeasure(scoring, services);
  const segments: Segment[] = [];
  const speech = own
    .flatMap((run) =>
      run.kind === 'speech'
        ? splitAt(
            run,
            cuts.map((cut) => cut - origin),
          )
        : [],
    )
    .filter((run) => lengthOf(run) >= shortestSegmentSeconds);
  for (const stretch of speech.flatMap((run) => splitSpeech(sound, run))) {
    const spoken = cutOut(sound, stretch);
    segments.push(await measure(spoken, trackWidely(spoken), origin + stretch.startSeconds));
  }
  const activity = own.map((run) => ({
    ...run,
    startSeconds: origin + run.startSeconds,
    endSeconds: origin + run.endSeconds,
  }));
  return { activity, segments };
}

/** Where a piece starts. Both neighbours work it out from the same samples, so they agree. */
async function border(recording: Recording, piece: number): Promise<number> {
  if (piece === 0) return 0;
  if (piece === countPieces(recording.durationSeconds)) return recording.durationSeconds;
  const startSeconds = piece * pieceSeconds - borderReachSeconds;
  return (
    startSeconds +
    quietestMoment(await recording.read({ startSeconds, endSeconds: startSeconds + 2 * borderReachSeconds }))
  );
}
