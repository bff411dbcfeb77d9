// What a pitch correction does to the stored contours of a recording's rows.
import { InputError, messageOf } from '../../../base/errors';
import { contourCheck, contourCheckColumn } from '../../../corpus/contours/checksum';
import { givesSemitones, shiftedByOctaves } from '../../../corpus/contours/pitch-scale';
import type { CellEdit } from '../../../corpus/table/edits';
import type { Stretch } from '../../../formats/audio/sound';
import { foldName } from '../../../formats/fold-name';
import { formatNumberList, listMeaning, parseNumberList } from '../../../formats/number-list';
import { parseDecimal, roundTo } from '../../../formats/numbers';
import { frameTime, type PitchTrack } from '../../../signal/pitch/track';
import { contourCells } from '../../../signal/sampling/cells';
import { sampleContour } from '../../../signal/sampling/sample';
import { contributions } from '../../feature';
import { column, corpus, hasColumn, rowName } from '../../state/corpus';
import { correctedTrack, referenceOf, storedContour, type RowPitch } from './row-pitch';

export interface PitchChange {
  stretch: Stretch;
  /** NaN unvoices it. */
  octaves: number;
}

/** The page does not hold lists and checksums as text. */
export type ReadCell = (cell: { row: number; column: string }) => Promise<string>;

type Cells = Record<string, string>;

/** Enough to leave the points that are not corrected at exactly their values. */
const exactDecimals = 20;
/** A track's first and last frames lie up to this far inside the recording. */
const edgeSeconds = 0.1;

/**
 * A contour that Tunemap sampled is sampled again from the corrected `track`. In any other, only the points within
 * the change move.
 */
export async function contourEdits(
  pitch: RowPitch,
  track: PitchTrack,
  change: PitchChange,
  readCell: ReadCell,
): Promise<CellEdit[]> {
  const open = corpus.peek();
  if (!open?.contourColumn) return [];
  const hasList = (name: string): boolean => open.listColumns.some((list) => foldName(list) === name);
  const speakers = column('speaker');
  const rows = pitch.rows.filter(({ row }) => speakers[row] === speakers[pitch.row]);
  const refitted = contributions('followPitch')
    .map((follow) =>
      follow(
        rows.map(({ row }) => row),
        track,
        change.stretch,
      ),
    )
    .find(Boolean);
  const reached = rows.filter(({ row, stretch }) => refitted?.has(row) ?? overlaps(stretch, change.stretch));

  const edits = reached.map(async ({ row, stretch }): Promise<CellEdit[]> => {
    const [stored, check] = await Promise.all(
      [open.contourColumn, contourCheckColumn].map((name) => readCell({ row, column: name })),
    );
    const isSampled = String(parseDecimal(check)) === contourCheck(stored);
    const isTyped = hasList(contourCheckColumn) && !isSampled && listMeaning(stored) !== '';
    const fresh = refitted?.get(row) ?? (pitch.isOurs && !isTyped ? sample(pitch, row, stretch, track) : {});
    const cells: Cells = { ...fresh };
    if (isTyped || !('f0' in fresh)) cells.f0 = movedPoints(pitch, row, stored, change);
    const { f0, ...others } = cells;
    const isSame = listMeaning(f0) === listMeaning(stored);
    if (!isSame && !isTyped) others[contourCheckColumn] = f0 && contourCheck(f0);
    return [
      ...(isSame ? [] : [{ row, column: open.contourColumn, value: f0 }]),
      ...Object.entries(others).flatMap(([name, value]) =>
        (hasList(name) ? !isSame : hasColumn(name) && column(name)[row] !== value)
          ? { row, column: name, value }
          : [],
      ),
    ];
  });
  return (await Promise.all(edits)).flat();
}

function overlaps(own: Stretch | undefined, { startSeconds, endSeconds }: Stretch): boolean {
  return !own || (own.startSeconds < endSeconds && own.endSeconds > startSeconds);
}

/** As extraction will. Gives no cells for a long neighbour that the track does not cover. */
function sample(
  { inspection }: RowPitch,
  row: number,
  stretch: Stretch | undefined,
  track: PitchTrack,
): Cells {
  const { nuclei, recording } = inspection;
  const isCovered =
    !stretch ||
    (stretch.startSeconds > track.startSeconds - edgeSeconds &&
      stretch.endSeconds < frameTime(track, track.f0Hz.length) + edgeSeconds);
  if (!recording.settings || !isCovered || !(referenceOf(row) > 0)) return {};
  try {
    return contourCells(sampleContour(track, { stretch, nuclei }, recording.settings), referenceOf(row));
  } catch (error) {
    throw new InputError(
      `${rowName(row)} would have no contour, so nothing was changed. ${messageOf(error)}`,
    );
  }
}

function movedPoints(
  { inspection, rows }: RowPitch,
  row: number,
  stored: string,
  { stretch, octaves }: PitchChange,
): string {
  const unit = corpus.peek()?.contours.unit ?? 'unknown';
  if (octaves !== 0 && !Number.isNaN(octaves) && !givesSemitones(unit)) {
    throw new InputError(
      unit === 'z'
        ? 'z-scores do not say how large an octave is.'
        : 'Set the pitch unit of the corpus first.',
    );
  }
  const { points } = storedContour(row, correctedTrack(inspection, rows), inspection);
  const values = parseNumberList(stored).map((value, point) => {
    const { seconds, hertz } = points[point];
    const isInside = hertz > 0 && seconds >= stretch.startSeconds && seconds <= stretch.endSeconds;
    return isInside ? roundTo(shiftedByOctaves(value, unit, octaves), 6) : value;
  });
  return formatNumberList(values, exactDecimals);
}
