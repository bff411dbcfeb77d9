import { counted } from '../../base/display-text';
import { InputError, isInputError } from '../../base/errors';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import type { PitchTrack } from '../../signal/pitch/track';
import { contourCells } from '../../signal/sampling/cells';
import { creakColumn } from '../../corpus/contours/creak';
import { creakCell } from '../../signal/sampling/creak-cell';
import { sampleContour } from '../../signal/sampling/sample';
import { voicedStretch } from '../../signal/sampling/voiced-stretch';
import { mapParts, type Speech } from '../../speech/read';
import type { Row } from '../../speech/rows/update';
import type { SamplingPlan } from './plan';

/** Speech may be one contour for this long, or for as long as its points are at most a second apart. */
const longestUtteranceSeconds = 30;

/** Samples every unit. One with too little voice is added to the speech's `skipped`. */
export function sampleRows(speech: Speech<SamplingPlan>, settings: ExtractionSettings): Promise<Row[]> {
  return mapParts(speech, async (part) => {
    const track = await part.track();
    const { referenceHz } = part.voice;
    return part.units.flatMap((unit) => {
      const { stretch, text, listed } = unit;
      try {
        if (!stretch && unit.row === undefined) assertOneContour(track, settings);
        const contour = sampleContour(track, { stretch, nuclei: part.plan.nuclei }, settings);
        const cells = {
          info: text,
          ...listed,
          f0_ref: String(referenceHz),
          ...contourCells(contour, referenceHz),
          [creakColumn]: creakCell(track, stretch),
        };
        return { part, unit, cells };
      } catch (error) {
        if (!isInputError(error)) throw error;
        speech.skipped.push({ file: part.recording.file, stretch, text, reason: error.message });
        return [];
      }
    });
  });
}

/** A recording that has a row already, or that the user has listed, was asked for. */
function assertOneContour(track: PitchTrack, { sample, points }: ExtractionSettings): void {
  const { first, end } = voicedStretch(track);
  const seconds = Math.round((end - first) * track.stepSeconds);
  if (sample !== 'whole' || seconds <= Math.max(longestUtteranceSeconds, points)) return;
  throw new InputError(
    `Its speech lasts ${seconds} s, which is too long for one contour of ${points} points. Make rows of the intervals in its TextGrid, ` +
      `join a table that gives each utterance's start and end, or cut it into segments with triage. For one contour all the same, ask for ${seconds} points or more.`,
  );
}

export function describeCreak(rows: readonly Row[]): string[] {
  const count = (...kinds: string[]): number =>
    rows.filter(({ cells }) => kinds.includes(cells[creakColumn] ?? '')).length;
  const creaky = count('inside', 'final');
  return creaky === 0
    ? []
    : [
        `${counted(creaky, 'row has', 'rows have')} creak, ${count('final')} of them at the end: see the column ${creakColumn}.`,
      ];
}
