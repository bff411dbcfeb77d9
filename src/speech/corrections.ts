// A correction is stored in the row where it was made, and belongs to the recording: every row and every corpus of
// that recording gets it.
import { InputError, messageOf } from '../base/errors';
import {
  applyCorrections,
  correctionsColumn,
  parseCorrections,
  type Correction,
} from '../signal/pitch/corrections';
import { framesIn, type PitchTrack } from '../signal/pitch/track';
import type { Recording } from './recording';
import type { LinkedRows } from './rows/linked-rows';

/** A row with something in its cell of corrections. */
export interface CorrectedRow {
  rows: LinkedRows;
  row: number;
}

/** Those that were made on another take do not count. */
export function correctedRows(corpora: readonly LinkedRows[], recording: Recording): CorrectedRow[] {
  return corpora.flatMap((rows) =>
    rows
      .rowsOf(recording)
      .filter((row) => rows.cell(row, correctionsColumn).trim() !== '' && rows.linkOf(row) !== 'replaced')
      .map((row) => ({ rows, row })),
  );
}

/** Each row's corrections start from the track as it was, so that a slip which two rows halve is halved once. */
export function correctTrack(track: PitchTrack, corrected: readonly CorrectedRow[]): PitchTrack {
  if (corrected.length === 0) return track;
  const merged = { ...track, f0Hz: track.f0Hz.slice(), voicing: track.voicing.slice() };
  for (const corrections of corrected.map(correctionsOf)) {
    const { f0Hz, voicing } = applyCorrections(track, corrections);
    for (const [first, end] of corrections.map((correction) => framesIn(track, correction))) {
      merged.f0Hz.set(f0Hz.subarray(first, end), first);
      merged.voicing.set(voicing.subarray(first, end), first);
    }
  }
  return merged;
}

function correctionsOf({ rows, row }: CorrectedRow): Correction[] {
  try {
    return parseCorrections(rows.cell(row, correctionsColumn));
  } catch (error) {
    throw new InputError(`${rows.corpus.table.place(row)}: ${messageOf(error)}`);
  }
}
