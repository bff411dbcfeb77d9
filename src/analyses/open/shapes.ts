import type { JobContext } from '../../base/job';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { shapeFeatures, type Shapes } from '../../reduce/features/shape';
import { principalComponents } from '../../reduce/pca';

/** The features of a large corpus would take seconds to reach the page, so only their main axes are sent. */
const mostRowsInFull = 10_000;
const mainAxes = 32;

/** The features of the default map, so that the editor can find like contours at a key press. */
export async function readShapes(input: { corpus: CorpusSource }, { files }: JobContext): Promise<Shapes> {
  const { rows, points } = shapeFeatures(await loadCorpus(files, input.corpus));
  return { rows, points: rows.length > mostRowsInFull ? principalComponents(points, mainAxes) : points };
}
