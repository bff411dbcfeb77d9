import { isInputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { parseCorpus, type Corpus } from '../../corpus/table/corpus';
import { defaultExtraction } from '../../corpus/settings/extraction';
import { formatTable } from '../../formats/csv/write';
import { trackRecordings } from '../../signal/pitch/recordings';
import { contourCells } from '../../signal/sampling/cells';
import { sampleContour } from '../../signal/sampling/sample';

/**
 * The same rows with contours as `extract` makes them by default. `paths` has each row's recording, if it has
 * one. A row with too little voice gets an empty contour.
 */
export async function measureContours(
  corpus: Corpus,
  paths: readonly (string | undefined)[],
  speakers: readonly string[],
  context: JobContext,
): Promise<Corpus> {
  const keys = paths.map((path, row) => JSON.stringify([path, speakers[row]]));
  const sources = new Map(keys.map((key, row) => [key, { audio: paths[row], speaker: speakers[row] }]));
  const tracked = await trackRecordings([...sources.values()], context);
  const tracks = new Map(Array.from(sources.keys(), (key, index) => [key, tracked[index]]));

  const rows = keys.map((key, row) => {
    const result = tracks.get(key);
    if (!result || 'reason' in result) return [row];
    try {
      const { referenceHz } = result.voice;
      const contour = sampleContour(result.track, { stretch: corpus.stretch(row) }, defaultExtraction);
      const { f0, dur, intensity } = contourCells(contour, referenceHz);
      return [row, referenceHz, f0, dur, intensity];
    } catch (error) {
      if (!isInputError(error)) throw error;
      return [row];
    }
  });
  return parseCorpus(
    Buffer.from(formatTable(['file', 'f0_ref', 'f0', 'dur', 'intensity'], rows)),
    corpus.path,
  );
}
