import { contourColumnNames, durationColumnNames, type Corpus } from '../../corpus/table/corpus';
import type { Positions, StoredMap } from '../../corpus/maps/files';
import type { Matrix } from '../../numeric/matrix';
import type { FeatureSettings } from './features';
import { completeSettings } from './settings';

/**
 * The features that a map was made from, or undefined if the corpus lacks their columns. A map with no recipe is
 * taken for ProsoBeast's, which uses the raw list and marks durations with `_dur` in the name.
 */
export function featureSettingsOf(
  { table }: Corpus,
  { name, recipe }: StoredMap,
): FeatureSettings | undefined {
  const durations = name.includes('_dur') && table.find(...durationColumnNames) >= 0;
  const settings = completeSettings({
    features: 'raw',
    ...(recipe?.settings ?? { durations }),
    method: 'pca',
  });
  const isThere =
    settings.columns?.every((column) => table.find(column) >= 0) ?? table.find(...contourColumnNames) >= 0;
  return isThere ? settings : undefined;
}

export function placesOf(positions: Positions): Matrix {
  return { rows: positions.length / 2, columns: 2, data: positions };
}
