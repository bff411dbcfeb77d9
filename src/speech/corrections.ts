// A correction is stored in the row where it was made, and belongs to the recording: every row and every corpus of
// that recording gets it.
import { group } from 'd3-array';
import { InputError, messageOf } from '../base/errors';
import type { Files } from '../base/files';
import { recordingCheckColumn } from '../corpus/contours/checksum';
import {
  correctionsColumn,
  formatCorrections,
  isShift,
  parseCorrections,
  poolCorrections,
  withoutShifts,
  type Correction,
  type PitchEdit,
} from '../signal/pitch/corrections';
import { restate } from '../signal/pitch/restate';
import type { PitchTrack } from '../signal/pitch/track';
import type { Recording } from './recording';
import type { LinkedRows } from './rows/linked-rows';
import { shownContour } from './shown-contour';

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

export interface RowCorrections extends CorrectedRow {
  corrections: Correction[];
  /** What its cell should hold, if that says "halve" or "double" and not what the pitch is. */
  restated?: string;
}

/** What each row's cell says of the pitch, given the track as it is before any correction. */
export function readCorrections(
  files: Files,
  track: PitchTrack,
  corrected: readonly CorrectedRow[],
): Promise<RowCorrections[]> {
  return Promise.all(
    corrected.map(async ({ rows, row }) => {
      const written = editsOf({ rows, row });
      const hasShifts = written.some(isShift);
      // Version 0.1.0 wrote shifts, sampled the contour with them, and kept no checksum of the recording.
      // In a row that has one, a shift was typed since the last run, and the contour does not show it yet.
      const isShown = hasShifts && rows.checkIn(row, recordingCheckColumn) === '';
      const edits = restate(track, written, isShown ? await shownContour(files, rows, row, track) : []);
      const corrections = withoutShifts(edits);
      return { rows, row, corrections, restated: hasShifts ? formatCorrections(edits) : undefined };
    }),
  );
}

/** As one list, in which a later corpus outweighs an earlier one. */
export function allCorrections(read: readonly RowCorrections[]): Correction[] {
  return [...group(read, ({ rows }) => rows.corpus)].flatMap(([corpus, own]) =>
    poolCorrections(own.map(({ row, corrections }) => ({ stretch: corpus.stretch(row), corrections }))),
  );
}

function editsOf({ rows, row }: CorrectedRow): PitchEdit[] {
  try {
    return parseCorrections(rows.cell(row, correctionsColumn));
  } catch (error) {
    throw new InputError(`${rows.corpus.table.place(row)}: ${messageOf(error)}`);
  }
}
