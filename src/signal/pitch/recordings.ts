import { range } from 'd3-array';
import { InputError, orReason } from '../../base/errors';
import type { Pool } from '../../base/pool';
import type { Stretch } from '../../formats/audio/sound';
import { firstPass, secondPass } from './passes';
import { joinPieces, pieceSeconds } from './pieces';
import type { PitchTrack } from './track';
import { addCounts, countPitches, voiceOfCounts, type PitchCounts, type Voice } from './voice';

/** Paths, as `listRecordings` gives them. A Pitch file is used before a PitchTier, and that before the audio. */
export interface PitchSource {
  audio?: string;
  pitch?: string;
  pitchTier?: string;
  /** A recording without one is a speaker of its own. */
  speaker?: string;
}

/** Why a recording has no track, as a sentence for the user. */
export interface Untracked {
  reason: string;
}

export interface Tracked {
  track: PitchTrack;
  voice: Voice;
}

/** What the first pass found out, which is all that the second needs. */
export interface Surveyed {
  path: string;
  isTracked: boolean;
  pieceCount: number;
  peakDb: number;
  voice: Voice;
}

type OnProgress = (fraction: number) => void;

/** Nearly all the work is in the first pass. */
const firstPassShare = 0.85;

/** Two-pass tracks, in the order of `sources`. A file that cannot be used has no effect on the others. */
export async function trackRecordings(
  sources: readonly PitchSource[],
  { pool }: { pool: Pool },
  onProgress?: OnProgress,
): Promise<(Tracked | Untracked)[]> {
  const surveys = await surveyRecordings(sources, pool, (fraction) =>
    onProgress?.(firstPassShare * fraction),
  );
  let done = 0;
  return Promise.all(
    surveys.map(async (survey) => {
      if ('reason' in survey) return survey;
      const result = await orReason(async () => ({
        track: await trackSurveyed(survey, pool),
        voice: survey.voice,
      }));
      onProgress?.(firstPassShare + ((1 - firstPassShare) * ++done) / surveys.length);
      return result;
    }),
  );
}

/** The first pass, which finds each speaker's voice. */
export async function surveyRecordings(
  sources: readonly PitchSource[],
  pool: Pool,
  onProgress?: OnProgress,
): Promise<(Surveyed | Untracked)[]> {
  let done = 0;
  const advance = (recordings: number): void => onProgress?.((done += recordings) / sources.length);
  const surveys = await Promise.all(sources.map((source) => orReason(() => survey(source, pool, advance))));

  const speakerOf = (index: number): string | number => sources[index].speaker || index;
  const totals = new Map<string | number, PitchCounts>();
  surveys.forEach((result, index) => {
    const total = totals.get(speakerOf(index)) ?? countPitches([]);
    if ('counts' in result) addCounts(total, result.counts);
    totals.set(speakerOf(index), total);
  });
  const voices = new Map(Array.from(totals, ([speaker, counts]) => [speaker, voiceOfCounts(counts)]));
  return surveys.map((result, index) =>
    'reason' in result ? result : { ...result.file, voice: voices.get(speakerOf(index)) as Voice },
  );
}

/** The second pass. Given a stretch, it may leave out frames that are far from it. */
export async function trackSurveyed(survey: Surveyed, pool: Pool, stretch?: Stretch): Promise<PitchTrack> {
  if (survey.isTracked) return pool.run(secondPass, { ...survey, piece: 0 });
  const isWanted = (piece: number): boolean =>
    !stretch ||
    (piece * pieceSeconds <= stretch.endSeconds && (piece + 1) * pieceSeconds > stretch.startSeconds);
  const pieces = range(survey.pieceCount).filter(isWanted);
  return joinPieces(await Promise.all(pieces.map((piece) => pool.run(secondPass, { ...survey, piece }))));
}

async function survey(
  { audio, pitch, pitchTier }: PitchSource,
  pool: Pool,
  advance: (recordings: number) => void,
) {
  const path = pitch ?? pitchTier ?? audio;
  if (path === undefined) throw new InputError('There is no recording, Pitch file or PitchTier.');
  const isTracked = path !== audio;
  const head = await pool.run(firstPass, { path, isTracked, piece: 0 });
  const { pieceCount, counts } = head;
  advance(1 / Math.max(1, pieceCount));
  const rest = await Promise.all(
    range(1, pieceCount).map(async (piece) => {
      const result = await pool.run(firstPass, { path, isTracked, piece });
      advance(1 / pieceCount);
      return result;
    }),
  );
  for (const piece of rest) addCounts(counts, piece.counts);
  return {
    counts,
    file: { path, isTracked, pieceCount, peakDb: Math.max(head.peakDb, ...rest.map(({ peakDb }) => peakDb)) },
  };
}

export { orReason };
