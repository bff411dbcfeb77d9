// A recording is tracked a piece at a time, so that memory does not depend on its length.
import { joinSamples, type Stretch } from '../../formats/audio/sound';
import { stepSeconds } from './bands';
import type { Candidates } from './candidates';
import { bestPath } from './path';
import { sliceTrack, type PitchTrack } from './track';
import type { PitchBounds } from './voice';
import { speechLevelReachSeconds } from './voicing';

export const pieceSeconds = 60;
/** Three periods of a low voice. */
const shortestSeconds = 0.04;

/** None, for a sound that is too short to track. */
export function countPieces(durationSeconds: number): number {
  return durationSeconds < shortestSeconds ? 0 : Math.ceil(durationSeconds / pieceSeconds);
}

/** The piece with enough on each side that its own frames come out as if the recording were whole. */
export function stretchAround(piece: number): Stretch {
  return {
    startSeconds: Math.max(0, piece * pieceSeconds - speechLevelReachSeconds),
    endSeconds: (piece + 1) * pieceSeconds + speechLevelReachSeconds,
  };
}

/** The piece's own frames, from the candidates of `stretchAround(piece)`. */
export function pathOfPiece(
  piece: number,
  candidates: Candidates,
  bounds: PitchBounds,
  recordingPeakDb?: number,
): PitchTrack {
  const track = {
    ...bestPath(candidates, bounds, recordingPeakDb),
    startSeconds: stretchAround(piece).startSeconds,
  };
  return sliceTrack(track, {
    startSeconds: piece * pieceSeconds,
    endSeconds: (piece + 1) * pieceSeconds - stepSeconds,
  });
}

export function joinPieces(pieces: readonly PitchTrack[]): PitchTrack {
  return {
    startSeconds: pieces[0]?.startSeconds ?? 0,
    stepSeconds,
    f0Hz: joinSamples(pieces.map(({ f0Hz }) => f0Hz)),
    voicing: joinSamples(pieces.map(({ voicing }) => voicing)),
    levelDb: joinSamples(pieces.flatMap(({ levelDb }) => levelDb ?? [])),
    creak: new Uint8Array(Buffer.concat(pieces.flatMap(({ creak }) => creak ?? []))),
    floorHz: pieces[0]?.floorHz,
  };
}
