import { rowCheckColumn } from '../../corpus/contours/checksum';
import { speakerColumn } from '../../corpus/table/speaker-column';
import type { Stretch } from '../../formats/audio/sound';
import { roundTo } from '../../formats/numbers';
import { sliceTrack } from '../../signal/pitch/track';
import { contourCells } from '../../signal/sampling/cells';
import type { SampledContour } from '../../signal/sampling/sample';
import { mapParts, type Speech } from '../../speech/read';
import type { Recording } from '../../speech/recording';
import type { Row } from '../../speech/rows/update';
import type { Plan, Unit } from '../../speech/units';
import { numberCell, scoreCells } from './columns';
import { segmentCheck, type EarlierSegments } from './earlier';
import type { Triaged } from './recording';
import { contourOf } from './segment';

export interface SegmentUnit extends Unit {
  stretch: Stretch;
  scores: Record<string, string>;
  /** From the segment's own track, with its `pitches`. */
  contour?: SampledContour;
}

interface SegmentPlan extends Plan {
  units: SegmentUnit[];
}

/**
 * A long recording keeps the pitch that was found in its segments: tracking it again would double the work, and
 * count its music as a voice. Any other is tracked as for every analysis.
 */
export function segmentUnits(
  triaged: Triaged,
  { pitch, pitchTier }: Recording,
  scoredBy: string,
): SegmentUnit[] {
  const keepsPitch = !triaged.isShort && (pitch ?? pitchTier) === undefined;
  const lastSeconds = Math.floor(100 * triaged.durationSeconds) / 100;
  return triaged.segments.map((segment) => ({
    stretch: {
      startSeconds: roundTo(segment.startSeconds, 2),
      endSeconds: roundTo(Math.min(segment.endSeconds, lastSeconds), 2),
    },
    scores: scoreCells(segment, scoredBy),
    ...(keepsPitch && { contour: segment.contour, pitches: segment.pitches }),
  }));
}

export function segmentRows(speech: Speech<SegmentPlan>, earlier?: EarlierSegments): Promise<Row[]> {
  return mapParts(speech, async (part) => {
    const { referenceHz } = part.voice;
    const track = part.hasCorrections || !part.units[0].pitches ? await part.track() : undefined;
    return part.units.map((unit) => {
      const { stretch, scores, row } = unit;
      const contour = track ? contourOf(sliceTrack(track, stretch)) : unit.contour;
      const { f0 = '', dur = '' } = contour ? contourCells(contour, referenceHz) : {};
      const cells: Record<string, string> = { ...scores, f0_ref: numberCell(referenceHz, 1), dur, f0 };
      const written: Record<string, string> = {
        ...cells,
        start: String(stretch.startSeconds),
        end: String(stretch.endSeconds),
        [speakerColumn]: part.speaker,
      };
      const isOwn = row === undefined || earlier?.hasOwnSpeaker(row);
      return {
        part,
        unit,
        cells: { ...cells, [rowCheckColumn]: isOwn ? segmentCheck((name) => written[name]) : '' },
      };
    });
  });
}
