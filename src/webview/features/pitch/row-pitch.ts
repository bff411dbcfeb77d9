import { median } from 'd3-array';
import type { Inspection } from '../../../analyses/pitch/row';
import { messageOf } from '../../../base/errors';
import { recordingCheckColumn } from '../../../corpus/contours/checksum';
import { toHertz } from '../../../corpus/contours/pitch-scale';
import type { Stretch } from '../../../formats/audio/sound';
import { parseDecimal } from '../../../formats/numbers';
import { raggedRow } from '../../../numeric/ragged';
import {
  applyCorrections,
  correctionsColumn,
  isShift,
  parseCorrections,
  poolCorrections,
  withoutShifts,
  type Correction,
} from '../../../signal/pitch/corrections';
import { findDoubts, type Doubt } from '../../../signal/pitch/doubts';
import { restate, type ShownPoint } from '../../../signal/pitch/restate';
import { pitchAt, sliceTrack, type PitchTrack } from '../../../signal/pitch/track';
import { locatePoints } from '../../../signal/sampling/locate';
import { placeShown } from '../../../signal/sampling/shown';
import { column, contours, corpus } from '../../state/corpus';

/** A row of the recording that is inspected. */
export interface RecordingRow {
  row: number;
  stretch?: Stretch;
  corrections: Correction[];
  /** Why its cell of corrections cannot be read. */
  problem?: string;
}

/** A row as it now stands, with the unsaved edits. */
export interface RowPitch extends RecordingRow {
  inspection: Inspection;
  /** Whether the contour comes from this very track, and can be sampled from it again. */
  isOurs: boolean;
  /** All the rows of its recording, itself too. */
  rows: RecordingRow[];
  /** With the corrections of all of them. */
  track: PitchTrack;
  isCorrected: boolean;
  doubts: Doubt[];
  /** What the stored contour is relative to. */
  referenceHz: number;
  /** The stored contour. */
  points: ShownPoint[];
}

export function rowPitchOf(row: number, inspection: Inspection): RowPitch {
  const { recording, stretch, voice } = inspection;
  const isOurs =
    recording.settings !== undefined && referenceOf(row) > 0 && corpus.value?.contours.unit === 'normalised';
  const rows = rowsOfRecording(row).map((other) => readRow(other, inspection));
  const whole = correctedTrack(inspection, rows);
  const track = sliceTrack(whole, inspection.extent);
  const tracked = sliceTrack(inspection.surroundings, inspection.extent);
  return {
    ...(rows.find((other) => other.row === row) ?? { row, corrections: [] }),
    inspection,
    isOurs,
    rows,
    track,
    isCorrected: track.f0Hz.some((hertz, frame) => !Object.is(hertz, tracked.f0Hz[frame])),
    doubts: findDoubts(stretch ? sliceTrack(track, stretch) : track, voice),
    ...storedContour(row, whole, inspection),
  };
}

/** The track of the row's surroundings, with these rows' corrections after those of other corpora. */
export function correctedTrack(
  { surroundings, otherCorrections = [] }: Inspection,
  rows: readonly RecordingRow[],
): PitchTrack {
  return applyCorrections(surroundings, [...otherCorrections, ...poolCorrections(rows)]);
}

export function storedContour(
  row: number,
  track: PitchTrack,
  { nuclei, recording, voice }: Inspection,
): Pick<RowPitch, 'referenceHz' | 'points'> {
  const semitones = raggedRow(contours.value, row);
  const times = locatePoints(
    track,
    { stretch: stretchOf(row), nuclei },
    semitones.length,
    recording.settings,
  );
  // A normalised corpus that names no reference is laid where it fits the track best.
  const referenceHz =
    corpus.value?.contours.referenceHz[row] ||
    median(times, (seconds, point) => toHertz(-semitones[point], pitchAt(track, seconds))) ||
    voice.referenceHz;
  return {
    referenceHz,
    points: times.map((seconds, point) => ({ seconds, hertz: toHertz(semitones[point], referenceHz) })),
  };
}

export function referenceOf(row: number): number {
  return parseDecimal(column('f0_ref')[row], ';');
}

export function stretchOf(row: number): Stretch | undefined {
  const [startSeconds, endSeconds] = ['start', 'end'].map((name) => parseDecimal(column(name)[row], ';'));
  return Number.isNaN(startSeconds + endSeconds) ? undefined : { startSeconds, endSeconds };
}

function rowsOfRecording(row: number): number[] {
  const [files, channels] = [column('file'), column('channel')];
  const rows: number[] = [];
  files.forEach(
    (file, other) => file === files[row] && channels[other] === channels[row] && rows.push(other),
  );
  return rows;
}

function readRow(row: number, { surroundings, nuclei, recording }: Inspection): RecordingRow {
  const stretch = stretchOf(row);
  try {
    const written = parseCorrections(column(correctionsColumn)[row]);
    // As in `speech/corrections.ts`: only a corpus from before the recordings' checksums shows its shifts.
    const isShown = written.some(isShift) && !corpus.value?.listColumns.includes(recordingCheckColumn);
    const hertz = isShown
      ? Array.from(raggedRow(contours.value, row), (value) => toHertz(value, referenceOf(row)))
      : [];
    const edits = restate(
      surroundings,
      written,
      placeShown(surroundings, hertz, { stretch, nuclei }, recording.settings),
    );
    return { row, stretch, corrections: withoutShifts(edits) };
  } catch (error) {
    return { row, stretch, corrections: [], problem: messageOf(error) };
  }
}
