import { max, min } from 'd3-array';
import type { Inspection } from '../../../analyses/pitch/row';
import { InputError } from '../../../base/errors';
import type { CellEdit } from '../../../corpus/table/edits';
import type { Stretch } from '../../../formats/audio/sound';
import { roundTo } from '../../../formats/numbers';
import { correctionsColumn, formatCorrections, type Correction } from '../../../signal/pitch/corrections';
import { statePitch, withoutStretches } from '../../../signal/pitch/restate';
import { sliceTrack, type PitchTrack } from '../../../signal/pitch/track';
import { editCells, hasColumn, onSameRows } from '../../state/corpus';
import { announce, inform } from '../../state/notices';
import { contourEdits, type PitchChange, type ReadCell } from './contour-edits';
import { correctedTrack, rowPitchOf, type RecordingRow, type RowPitch } from './row-pitch';

export const correctionTitles = { double: 'Double', halve: 'Halve', unvoice: 'Unvoice' };
export type CorrectionKind = keyof typeof correctionTitles;

const octavesOf = { double: 1, halve: -1, unvoice: NaN };

/** Each correction starts from the one before, however fast the keys come. */
let lastCorrection: Promise<unknown> = Promise.resolve();

function inTurn(work: () => Promise<void>): Promise<void> {
  const turn = lastCorrection.then(work);
  lastCorrection = turn.catch(() => undefined);
  return turn;
}

/** One step to undo, which changes every row that the stretch reaches. */
export function correct(
  { row, inspection }: Pick<RowPitch, 'row' | 'inspection'>,
  kind: CorrectionKind,
  stretch: Stretch,
  readCell: ReadCell,
): Promise<void> {
  return inTurn(async () => {
    const pitch = rowPitchOf(row, inspection);
    const [title, change] = [`${correctionTitles[kind]} pitch`, { stretch, octaves: octavesOf[kind] }];
    // Another program's contour has its own errors, so its values are changed where they stand and the track is not.
    if (!pitch.isOurs && !hasColumn(correctionsColumn))
      return commit(title, pitch, pitch.rows, change, readCell);
    if (pitch.problem) throw new InputError(pitch.problem);

    const track = correctedTrack(inspection, pitch.rows);
    const { f0Hz, creak } = sliceTrack(track, stretch);
    if (!f0Hz.some((hertz) => hertz > 0) && !(kind === 'unvoice' && creak?.includes(1)))
      return inform('Nothing in the selection is voiced.');
    const [startSeconds, endSeconds] = [stretch.startSeconds, stretch.endSeconds].map((seconds) =>
      roundTo(seconds, 3),
    );
    const made =
      kind === 'unvoice'
        ? [{ startSeconds, endSeconds, f0Hz: [] }]
        : statePitch(track, stretch, () => change.octaves);
    if (made.length === 0) return inform(`No voice is that ${kind === 'double' ? 'high' : 'low'}.`);
    return commit(title, pitch, withCorrections(pitch, made), change, readCell);
  });
}

export function removeCorrections(
  { row, inspection }: Pick<RowPitch, 'row' | 'inspection'>,
  readCell: ReadCell,
): Promise<void> {
  return inTurn(() => {
    const pitch = rowPitchOf(row, inspection);
    const reach = [...pitch.corrections, pitch.stretch ?? inspection.extent];
    const stretch = {
      startSeconds: min(reach, ({ startSeconds }) => startSeconds) ?? 0,
      endSeconds: max(reach, ({ endSeconds }) => endSeconds) ?? 0,
    };
    const rows = pitch.rows.map((other) =>
      other.row === row ? { row, stretch: other.stretch, corrections: [] } : other,
    );
    return commit('Remove pitch corrections', pitch, rows, { stretch, octaves: 0 }, readCell);
  });
}

/** They replace what any row said of the same times. Halving what was just doubled leaves no trace. */
function withCorrections({ row, rows, inspection }: RowPitch, made: Correction[]): RecordingRow[] {
  const cleared = rows.map((other) => ({ ...other, corrections: withoutStretches(other.corrections, made) }));
  const needed = made.filter((correction) => !isAlready(correction, inspection, cleared));
  return cleared.map((other) =>
    other.row === row ? { ...other, corrections: [...other.corrections, ...needed] } : other,
  );
}

function isAlready(correction: Correction, inspection: Inspection, rows: RecordingRow[]): boolean {
  const framesOf = (track: PitchTrack): string => {
    const { f0Hz, creak } = sliceTrack(track, correction);
    return [f0Hz, creak].join();
  };
  const withIt = [...rows, { row: -1, corrections: [correction] }];
  return framesOf(correctedTrack(inspection, rows)) === framesOf(correctedTrack(inspection, withIt));
}

async function commit(
  title: string,
  pitch: RowPitch,
  rows: RecordingRow[],
  change: PitchChange,
  readCell: ReadCell,
): Promise<void> {
  const written = rows.flatMap(({ row, corrections, problem }, at): CellEdit[] => {
    const [before, value] = [pitch.rows[at], formatCorrections(corrections)];
    const isSame = value === formatCorrections(before.corrections) && problem === before.problem;
    return isSame ? [] : [{ row, column: correctionsColumn, value }];
  });
  const track = correctedTrack(pitch.inspection, rows);
  const edits = [...written, ...(await onSameRows(contourEdits(pitch, track, change, readCell)))];
  if (edits.length === 0) return inform('No stored point lies in the selection.');
  editCells(title, edits);
  announce(`${title}: done.`);
}
