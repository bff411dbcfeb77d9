// The editor reads this file too, to follow a pitch correction, so it needs nothing of Node.
import { toHertz } from '../../corpus/contours/pitch-scale';
import type { Stretch } from '../../formats/audio/sound';
import { roundTo } from '../../formats/numbers';
import { painteColumn, painteParameters, type Painte } from '../../signal/painte/model';
import { contourCells } from '../../signal/sampling/cells';
import type { Melody } from './melody';

const contourPoints = 12;

/** The cells of a syllable's row that follow from its pitch. Without a fit, only its duration has a value. */
export function pitchCells(
  { startSeconds, endSeconds }: Stretch,
  melody: Melody,
  painte: Painte | undefined,
  referenceHz: number,
): Record<string, string> {
  const seconds = endSeconds - startSeconds;
  const timesSeconds = Array.from(
    { length: contourPoints },
    (_, point) => startSeconds + (seconds * point) / (contourPoints - 1),
  );
  const f0Hz = timesSeconds.map((time) => toHertz(melody.pitch.at(time), referenceHz));
  const { f0, dur } = contourCells({ timesSeconds, f0Hz, durationsSeconds: [seconds] }, referenceHz);
  const parameters = painteParameters.map(
    (name) => [painteColumn(name), painte ? String(roundTo(painte[name], 2)) : ''] as const,
  );
  return { f0: painte ? f0 : '', dur, ...Object.fromEntries(parameters) };
}
