// A correction says what the pitch is, so it means the same however the recording is tracked.
import { range, sort } from 'd3-array';
import { InputError } from '../../base/errors';
import { possibleValues } from '../../corpus/contours/pitch-scale';
import type { Stretch } from '../../formats/audio/sound';
import { roundTo } from '../../formats/numbers';
import { valueAt } from '../../numeric/series';
import { frameTime, framesIn, type PitchTrack } from './track';

/** Holds a row's corrections, such as `pitch 0.41-0.62 252 260 Hz; unvoice 1.2-1.3`, in seconds of the recording. */
export const correctionsColumn = 'f0_edits';

export interface Correction extends Stretch {
  /** The pitch at even steps from the start to the end. Empty where there is no voice. */
  f0Hz: number[];
}

/** `halve` or `double`, as a person may type it. It depends on the track, until `restate` makes a correction of it. */
export interface OctaveShift extends Stretch {
  octaves: number;
}

export type PitchEdit = Correction | OctaveShift;

/** A frame that some octave brings this near to the stated pitch keeps its detail. Any other takes that pitch. */
const nearOctaves = 0.25;

const number = String.raw`-?\d+(?:[.,]\d+)?`;
const editPattern = new RegExp(
  String.raw`^(pitch|halve|double|unvoice) (${number}) ?[-–] ?(${number})((?: ${number})*)(?: ?hz)?$`,
);

export function isShift(edit: PitchEdit): edit is OctaveShift {
  return 'octaves' in edit;
}

export function withoutShifts(edits: readonly PitchEdit[]): Correction[] {
  return edits.flatMap((edit) => (isShift(edit) ? [] : edit));
}

export function parseCorrections(cell: string): PitchEdit[] {
  const items = cell.split(';').map((item) => item.trim());
  return items.filter(Boolean).map((item) => {
    const [, kind, ...numbers] = editPattern.exec(item.toLowerCase().replace(/\s+/g, ' ')) ?? [];
    const [startSeconds, endSeconds, ...f0Hz] = numbers
      .flatMap((text) => text.split(' ').filter(Boolean))
      .map((text) => Number(text.replace(',', '.')));
    const isStretch = startSeconds <= endSeconds && Number.isFinite(endSeconds - startSeconds);
    if (!isStretch || (kind === 'pitch') !== f0Hz.length > 0 || f0Hz.some((hertz) => !isVoice(hertz))) {
      throw new InputError(
        `The ${correctionsColumn} cell holds "${item.slice(0, 40)}". Write pitch or unvoice, then start-end in seconds, and for pitch its values in Hz.`,
      );
    }
    const stretch = { startSeconds, endSeconds };
    return kind === 'halve' || kind === 'double'
      ? { ...stretch, octaves: kind === 'double' ? 1 : -1 }
      : { ...stretch, f0Hz };
  });
}

export function isVoice(hertz: number): boolean {
  return hertz >= possibleValues.hz[0] && hertz <= possibleValues.hz[1];
}

export function formatCorrections(edits: readonly PitchEdit[]): string {
  const format = (edit: PitchEdit): string => {
    const times = `${roundTo(edit.startSeconds, 4)}-${roundTo(edit.endSeconds, 4)}`;
    if (isShift(edit)) return `${edit.octaves > 0 ? 'double' : 'halve'} ${times}`;
    return edit.f0Hz.length > 0
      ? `pitch ${times} ${edit.f0Hz.map(Math.round).join(' ')} Hz`
      : `unvoice ${times}`;
  };
  return edits.map(format).join('; ');
}

/** Leaves `track` as it is. Where corrections overlap, the later one counts. */
export function applyCorrections(track: PitchTrack, corrections: readonly Correction[]): PitchTrack {
  if (corrections.length === 0) return track;
  const f0Hz = track.f0Hz.slice();
  const voicing = track.voicing.slice();
  const creak = track.creak?.slice();
  for (const correction of corrections) {
    // Creak counts as voice, and would give a contour a low ending where the user hears none.
    if (correction.f0Hz.length === 0) creak?.fill(0, ...framesIn(track, correction));
    for (const frame of range(...framesIn(track, correction))) {
      const stated = statedAt(correction, frameTime(track, frame));
      const octaves = Math.log2(stated / track.f0Hz[frame]);
      const isTracked = Math.abs(octaves - Math.round(octaves)) <= nearOctaves;
      f0Hz[frame] = isTracked ? track.f0Hz[frame] * 2 ** Math.round(octaves) : stated;
      voicing[frame] = isTracked ? track.voicing[frame] : Number(stated > 0);
    }
  }
  return { ...track, f0Hz, voicing, creak };
}

/** NaN if it says that there is no voice. */
export function statedAt({ startSeconds, endSeconds, f0Hz }: Correction, seconds: number): number {
  const share = (seconds - startSeconds) / (endSeconds - startSeconds) || 0;
  return f0Hz.length > 0 ? valueAt(f0Hz, Math.min(Math.max(share, 0), 1) * (f0Hz.length - 1)) : NaN;
}

/** Those of a recording's rows, as one list. What a row says of its own stretch outweighs what its neighbours do. */
export function poolCorrections(
  rows: readonly { stretch?: Stretch; corrections: readonly Correction[] }[],
): Correction[] {
  const all = rows.flatMap(({ stretch, corrections }) =>
    corrections.map((correction) => {
      const middle = (correction.startSeconds + correction.endSeconds) / 2;
      return {
        correction,
        isOwn: !stretch || (middle >= stretch.startSeconds && middle <= stretch.endSeconds),
      };
    }),
  );
  return sort(all, ({ isOwn }) => Number(isOwn)).map(({ correction }) => correction);
}
