// Tracking in two passes. The first knows nothing of speakers; the second keeps within a speaker's range.
import { range } from 'd3-array';
import { InputError } from '../base/errors';
import type { Pool } from '../base/pool';
import type { Stretch } from '../formats/audio/sound';
import type { Channels } from '../signal/channels/compare';
import { firstPass, secondPass } from '../signal/pitch/passes';
import { joinPieces, pieceSeconds } from '../signal/pitch/pieces';
import { sliceTrack, type PitchTrack } from '../signal/pitch/track';
import {
  addCounts,
  countPitches,
  wideBounds,
  type PitchBounds,
  type PitchCounts,
} from '../signal/pitch/voice';

/** Paths. A Pitch file is used before a PitchTier, and that before the audio. */
export interface PitchSource {
  audio?: string;
  pitch?: string;
  pitchTier?: string;
  /** Of the audio. Default: the best. */
  channel?: number;
}

/** What the second pass needs from the first. */
export interface Survey {
  path: string;
  /** Whether the file holds a track already. */
  isTracked: boolean;
  channel?: number;
  pieceCount: number;
  peakDb: number;
}

/** Counts without the empty ends, so that an archive's segments can each keep theirs. */
export interface PitchHistogram {
  lowestHz: number;
  counts: Float32Array;
}

/** The first pass. `advance` is told of each share of the recording that is done. */
export async function surveyRecording(
  { audio, pitch, pitchTier, channel }: PitchSource,
  pool: Pool,
  advance?: (share: number) => void,
): Promise<{ survey: Survey; pitches: PitchHistogram; channels?: Channels }> {
  const path = pitch ?? pitchTier ?? audio;
  if (path === undefined) throw new InputError('There is no recording, Pitch file or PitchTier.');
  const isTracked = path !== audio;
  const head = await pool.run(firstPass, { path, isTracked, channel, piece: 0 });
  const { pieceCount, counts, channels } = head;
  advance?.(1 / Math.max(1, pieceCount));
  const rest = await Promise.all(
    range(1, pieceCount).map(async (piece) => {
      const result = await pool.run(firstPass, { path, isTracked, channel, piece });
      advance?.(1 / pieceCount);
      return result;
    }),
  );
  for (const piece of rest) addCounts(counts, piece.counts);
  const peakDb = Math.max(head.peakDb, ...rest.map((piece) => piece.peakDb));
  return { survey: { path, isTracked, channel, pieceCount, peakDb }, pitches: histogramOf(counts), channels };
}

/** The second pass. Given a stretch, it may leave out frames that are far from it. */
export async function trackWithin(
  survey: Survey,
  voice: PitchBounds,
  pool: Pool,
  stretch?: Stretch,
): Promise<PitchTrack> {
  const track = (piece: number) => pool.run(secondPass, { ...survey, voice, piece });
  if (survey.isTracked) return track(0);
  const isWanted = (piece: number): boolean =>
    !stretch ||
    (piece * pieceSeconds <= stretch.endSeconds && (piece + 1) * pieceSeconds > stretch.startSeconds);
  return joinPieces(await Promise.all(range(survey.pieceCount).filter(isWanted).map(track)));
}

/** For speakers who share a recording: the first pass's pitches in each one's turns. */
export async function pitchesInTurns(
  survey: Survey,
  turnsOfEach: readonly (readonly Stretch[])[],
  pool: Pool,
): Promise<PitchHistogram[]> {
  const track = await trackWithin(survey, wideBounds, pool);
  return turnsOfEach.map((turns) => histogramOf(countPitches(turns.map((turn) => sliceTrack(track, turn)))));
}

export function histogramOf(counts: PitchCounts): PitchHistogram {
  const lowestHz = Math.max(0, counts.findIndex(Boolean));
  return { lowestHz, counts: counts.slice(lowestHz, counts.findLastIndex(Boolean) + 1) };
}

export function sumHistograms(histograms: Iterable<PitchHistogram>): PitchCounts {
  const total = countPitches([]);
  for (const { lowestHz, counts } of histograms)
    counts.forEach((count, at) => (total[lowestHz + at] += count));
  return total;
}
