import { isInputError } from '../../base/errors';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { contourCells } from '../../signal/sampling/cells';
import { sampleContour } from '../../signal/sampling/sample';
import { mapParts, type Speech } from '../../speech/read';
import type { Row } from '../../speech/rows/update';
import type { SamplingPlan } from './plan';

/** Samples every unit. One with too little voice is added to the speech's `skipped`. */
export function sampleRows(speech: Speech<SamplingPlan>, settings: ExtractionSettings): Promise<Row[]> {
  return mapParts(speech, async (part) => {
    const track = await part.track();
    const { referenceHz } = part.voice;
    return part.units.flatMap((unit) => {
      const { stretch, text, listed } = unit;
      try {
        const contour = sampleContour(track, { stretch, nuclei: part.plan.nuclei }, settings);
        const cells = {
          info: text,
          ...listed,
          f0_ref: String(referenceHz),
          ...contourCells(contour, referenceHz),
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
