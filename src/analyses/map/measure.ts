import { range } from 'd3-array';
import type { JobContext } from '../../base/job';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import type { StoredMap } from '../../corpus/maps/files';
import { isPlaced, placedRows } from '../../corpus/maps/places';
import { selectRows } from '../../numeric/matrix';
import { createRandom } from '../../numeric/random';
import { neighboursOfRows, sharedNeighbours } from '../../reduce/quality';
import type { MapNeighbours } from './agreement';
import { featuresOf } from './features';
import { featureSettingsOf, placesOf } from './stored';

const neighbourCount = 10;
const mostMeasuredRows = 2500;
/** A search in the features costs far more than one on the map. The fewest still give a standard error near 0.01. */
const [mostComparedPairs, fewestComparedRows] = [25e6, 500];

export interface MapQuality {
  /** The share of a row's nearest in the features that are its nearest on the map too, if the features are there. */
  preserved?: number;
  /** How many rows `preserved` is from. */
  comparedRows: number;
  neighbours: MapNeighbours;
}

export async function measureMap(
  { corpus: source, map }: { corpus: CorpusSource; map: StoredMap },
  { files }: JobContext,
): Promise<MapQuality> {
  const corpus = await loadCorpus(files, source);
  const settings = featureSettingsOf(corpus, map);
  const features = settings && featuresOf(corpus, settings, (row) => isPlaced(map.positions, row));
  const rows = features?.rows ?? placedRows(map.positions);
  const count = Math.max(0, Math.min(neighbourCount, rows.length - 1));
  const sample = createRandom(0).shuffle(range(rows.length)).slice(0, mostMeasuredRows);
  const onMap = neighboursOfRows(selectRows(placesOf(map.positions), rows), sample, count);
  const compared = sample.slice(0, Math.max(fewestComparedRows, mostComparedPairs / rows.length));
  return {
    preserved:
      features && count > 0
        ? sharedNeighbours(neighboursOfRows(features.points, compared, count), onMap, count)
        : undefined,
    comparedRows: compared.length,
    neighbours: {
      rows: Uint32Array.from(sample, (index) => rows[index]),
      count,
      nearest: Uint32Array.from(onMap, (index) => rows[index]),
    },
  };
}
