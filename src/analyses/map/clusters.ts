import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { createRandom } from '../../numeric/random';
import { findClusters } from '../../reduce/clusters';
import { featuresOf } from './features';
import { defaultMapSettings, mostClusters } from './settings';

/** A cluster of like shapes for each row: 0 is the largest, and -1 marks a row with no contour. */
export async function proposeClusters(
  { corpus: source, count }: { corpus: CorpusSource; count?: number },
  { files, seed }: JobContext,
): Promise<Int32Array> {
  if (count !== undefined && !(Number.isInteger(count) && count >= 2 && count <= mostClusters)) {
    throw new InputError(`The number of clusters must be from 2 to ${mostClusters}.`);
  }
  const corpus = await loadCorpus(files, source);
  const { rows, points } = featuresOf(corpus, defaultMapSettings, () => true);
  if (rows.length === 0) throw new InputError(`${source.path} has no contours to cluster.`);
  const clusters = new Int32Array(corpus.rowCount).fill(-1);
  findClusters(points, createRandom(seed), count).forEach(
    (cluster, index) => (clusters[rows[index]] = cluster),
  );
  return clusters;
}
