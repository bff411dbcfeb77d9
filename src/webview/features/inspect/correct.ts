import { InputError, messageOf } from '../../../base/errors';
import { contourCheck, contourCheckColumn } from '../../../corpus/contours/checksum';
import type { CellEdit } from '../../../corpus/table/edits';
import { unitsPerSemitone } from '../../../corpus/contours/pitch-scale';
import type { Stretch } from '../../../formats/audio/sound';
import { foldName } from '../../../formats/fold-name';
import { formatNumberList, parseNumberList } from '../../../formats/number-list';
import { roundTo } from '../../../formats/numbers';
import {
  applyCorrections,
  correctionFactors,
  correctionsColumn,
  formatCorrections,
  parseCorrections,
  type Correction,
} from '../../../signal/pitch/corrections';
import { framesIn } from '../../../signal/pitch/track';
import { contourCells } from '../../../signal/sampling/cells';
import { sampleContour } from '../../../signal/sampling/sample';
import { editor } from '../../host/connection';
import { corpus, editCells, generation, hasColumn } from '../../state/corpus';
import { announce, inform } from '../../state/notices';
import type { RowPitch } from './row-pitch';

export const correctionTitles = { double: 'Double', halve: 'Halve', unvoice: 'Unvoice' };

/** Enough to leave the points that are not corrected at exactly their values. */
const exactDecimals = 20;

/** One step to undo. */
export async function correct(pitch: RowPitch, kind: Correction['kind'], stretch: Stretch): Promise<void> {
  const correction = { ...stretch, kind };
  const title = `${correctionTitles[kind]} pitch`;
  if (!pitch.isOurs) return correctStoredPoints(pitch, correction, title);
  if (pitch.problem) throw new InputError(pitch.problem);
  if (!pitch.track.f0Hz.subarray(...framesIn(pitch.track, stretch)).some((hertz) => hertz > 0))
    return inform('Nothing in the selection is voiced.');
  setCorrections(pitch, withCorrection(pitch.corrections, correction), title);
}

export function removeCorrections(pitch: RowPitch): void {
  setCorrections(pitch, [], 'Remove pitch corrections');
}

/** Halving what was just doubled leaves no trace. */
function withCorrection(earlier: Correction[], correction: Correction): Correction[] {
  const last = earlier.at(-1);
  const undoesLast =
    last &&
    correctionFactors[last.kind] * correctionFactors[correction.kind] === 1 &&
    formatCorrections([last]) === formatCorrections([{ ...correction, kind: last.kind }]);
  return undoesLast ? earlier.slice(0, -1) : [...earlier, correction];
}

/** Samples the row again as extraction will, from the corrections as they are written. */
function setCorrections(
  { row, inspection, referenceHz }: RowPitch,
  corrections: Correction[],
  title: string,
): void {
  const [open, { settings }] = [corpus.peek(), inspection.recording];
  if (!open || !settings) return;
  const written = formatCorrections(corrections);
  let cells;
  try {
    cells = contourCells(
      sampleContour(applyCorrections(inspection.track, parseCorrections(written)), inspection, settings),
      referenceHz,
    );
  } catch (error) {
    throw new InputError(`The row would have no contour, so nothing was changed. ${messageOf(error)}`);
  }
  const { f0, ...companions } = { ...cells, [contourCheckColumn]: contourCheck(cells.f0) };
  const edits: CellEdit[] = [
    { row, column: open.contourColumn, value: f0 },
    { row, column: correctionsColumn, value: written },
    ...Object.entries(companions).flatMap(([column, value]) =>
      open.listColumns.some((name) => foldName(name) === column) ? { row, column, value } : [],
    ),
  ];
  editCells(title, edits);
  announce(`${title}: done.`);
}

/** Another program's contour has its own errors, so its values are changed where they stand and the track is not. */
async function correctStoredPoints(
  { row, points, corrections, problem }: RowPitch,
  correction: Correction,
  title: string,
): Promise<void> {
  const open = corpus.peek();
  if (!open) return;
  const isInside = ({ seconds, hertz }: RowPitch['points'][number]): boolean =>
    hertz > 0 && seconds >= correction.startSeconds && seconds <= correction.endSeconds;
  if (!points.some(isInside)) return inform('No stored point lies in the selection.');

  const factor = correctionFactors[correction.kind];
  const change = (value: number): number =>
    roundTo(
      open.contours.unit === 'hz' ? value * factor : value + 12 * unitsPerSemitone * Math.log2(factor),
      6,
    );
  const values = parseNumberList(await editor.cell({ row, column: open.contourColumn }));
  if (generation.peek() !== open.generation) return;
  const corrected = values.map((value, point) => (isInside(points[point]) ? change(value) : value));
  const edits = [{ row, column: open.contourColumn, value: formatNumberList(corrected, exactDecimals) }];
  // A corpus of syllables has this column, from which the accent features take the correction.
  if (hasColumn(correctionsColumn) && !problem)
    edits.push({
      row,
      column: correctionsColumn,
      value: formatCorrections(withCorrection(corrections, correction)),
    });
  editCells(title, edits);
  announce(`${title}: done.`);
}
