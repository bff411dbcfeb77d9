import { sort } from 'd3-array';
import { pitchCells } from '../../../analyses/accents/cells';
import { fitWindow } from '../../../analyses/accents/measures';
import { melodyOf } from '../../../analyses/accents/melody';
import type { Stretch } from '../../../formats/audio/sound';
import type { PainteWindow } from '../../../signal/painte/model';
import type { PitchTrack } from '../../../signal/pitch/track';
import { numbersIn } from '../../state/column-kinds';
import { column } from '../../state/corpus';
import { isOfSyllables, windowOf } from './painte';

/** The window's edges and the rows' times are rounded differently. */
const sameSeconds = 0.002;
/** Pitch is smoothed, and drawn through voiceless sounds, so a change is felt this far away. */
const reachSeconds = 0.5;

/** The contour and PaIntE fit of each syllable near which the pitch has changed. */
export function refitSyllables(
  rows: readonly number[],
  track: PitchTrack,
  changed: Stretch,
): Map<number, Record<string, string>> | undefined {
  if (!isOfSyllables()) return undefined;
  const isNear = ({ window }: { window: PainteWindow }): boolean =>
    window.beforeSeconds < changed.endSeconds + reachSeconds &&
    window.afterSeconds > changed.startSeconds - reachSeconds;
  const cells = new Map<number, Record<string, string>>();
  for (const run of runsOf(rows)) {
    const span = {
      startSeconds: run[0].window.beforeSeconds,
      endSeconds: run[run.length - 1].window.afterSeconds,
    };
    if (!run.some(isNear)) continue;
    const referenceHz = numbersIn(column('f0_ref'))[run[0].row];
    const melody = melodyOf(track, span, referenceHz);
    for (const { row, window } of run.filter(isNear))
      cells.set(row, pitchCells(window, melody, fitWindow(window, melody), referenceHz));
  }
  return cells;
}

/** A syllable's window reaches to the end of the next one, unless a pause lies between them. */
function runsOf(rows: readonly number[]): { row: number; window: PainteWindow }[][] {
  const runs: ReturnType<typeof runsOf> = [];
  const syllables = rows.map((row) => ({ row, window: windowOf(row) }));
  for (const syllable of sort(syllables, ({ window }) => window.startSeconds)) {
    const run = runs.at(-1);
    const reach = run?.at(-1)?.window.afterSeconds ?? NaN;
    if (run && Math.abs(reach - syllable.window.endSeconds) < sameSeconds) run.push(syllable);
    else runs.push([syllable]);
  }
  return runs;
}
