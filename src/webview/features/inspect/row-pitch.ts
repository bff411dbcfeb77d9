import { median } from 'd3-array';
import type { Inspection } from '../../../analyses/inspect/row';
import { messageOf } from '../../../base/errors';
import { toHertz } from '../../../corpus/contours/pitch-scale';
import { parseDecimal } from '../../../formats/numbers';
import { raggedRow } from '../../../numeric/ragged';
import {
  applyCorrections,
  correctionsColumn,
  parseCorrections,
  type Correction,
} from '../../../signal/pitch/corrections';
import { findDoubts, type Doubt } from '../../../signal/pitch/doubts';
import { pitchAt, sliceTrack, type PitchTrack } from '../../../signal/pitch/track';
import { locatePoints } from '../../../signal/sampling/locate';
import { column, contours, corpus } from '../../state/corpus';

/** A row as it now stands, with the unsaved edits. */
export interface RowPitch {
  row: number;
  inspection: Inspection;
  /** Whether the contour comes from this very track, and can be sampled from it again. */
  isOurs: boolean;
  corrections: Correction[];
  /** Why the cell of corrections cannot be read. */
  problem?: string;
  track: PitchTrack;
  doubts: Doubt[];
  /** What the stored contour is relative to. */
  referenceHz: number;
  /** The stored contour. */
  points: { seconds: number; hertz: number }[];
}

export function rowPitchOf(row: number, inspection: Inspection): RowPitch {
  const { recording, stretch, voice } = inspection;
  const writtenHz = parseDecimal(column('f0_ref')[row], ';');
  const isOurs =
    recording.settings !== undefined && writtenHz > 0 && corpus.value?.contours.unit === 'normalised';
  const { corrections, problem } = readCorrections(column(correctionsColumn)[row]);
  const track = applyCorrections(inspection.track, corrections);

  const semitones = raggedRow(contours.value, row);
  const times = locatePoints(track, inspection, semitones.length, recording.settings);
  // A normalised corpus that names no reference is laid where it fits the track best.
  const referenceHz =
    corpus.value?.contours.referenceHz[row] ||
    median(times, (seconds, point) => toHertz(-semitones[point], pitchAt(track, seconds))) ||
    voice.referenceHz;
  return {
    row,
    inspection,
    isOurs,
    corrections,
    problem,
    track,
    doubts: findDoubts(stretch ? sliceTrack(track, stretch) : track, voice),
    referenceHz: isOurs ? writtenHz : referenceHz,
    points: times.map((seconds, point) => ({ seconds, hertz: toHertz(semitones[point], referenceHz) })),
  };
}

function readCorrections(cell: string): Pick<RowPitch, 'corrections' | 'problem'> {
  try {
    return { corrections: parseCorrections(cell) };
  } catch (error) {
    return { corrections: [], problem: messageOf(error) };
  }
}
