import { range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import type { StoredMap } from '../../corpus/maps/files';
import { recordRows } from '../../corpus/maps/made-from';
import { isPlaced } from '../../corpus/maps/places';
import { matrixRow, selectRows } from '../../numeric/matrix';
import { placeAmongNeighbours, placeByProjection } from '../../reduce/placement';
import { featuresOf } from './features';
import { featureSettingsOf, placesOf } from './stored';

export interface PlacementRequest {
  corpus: CorpusSource;
  map: StoredMap;
  /** Default: every row that has no place. */
  rows?: Uint32Array;
}

/** The map with further rows on it. Those that have a place keep it exactly. */
export async function placeRows(
  { corpus: source, map, rows: asked }: PlacementRequest,
  { files, pool }: JobContext,
): Promise<StoredMap> {
  const corpus = await loadCorpus(files, source);
  const settings = featureSettingsOf(corpus, map);
  if (!settings)
    throw new InputError(`${source.path} lacks the columns that the map "${map.name}" was made from.`);
  const chosen = asked && new Set(asked);
  const hasPlace = (row: number): boolean => isPlaced(map.positions, row);
  const { rows, points } = featuresOf(corpus, settings, (row) => hasPlace(row) || (chosen?.has(row) ?? true));
  const old = range(rows.length).filter((index) => hasPlace(rows[index]));
  const added = range(rows.length).filter((index) => !hasPlace(rows[index]));
  if (old.length === 0) throw new InputError(`The map "${map.name}" has none of these rows. Make a new map.`);

  const known = {
    points: selectRows(points, old),
    places: selectRows(
      placesOf(map.positions),
      old.map((index) => rows[index]),
    ),
  };
  const places =
    map.recipe?.method === 'pca'
      ? placeByProjection(known, selectRows(points, added))
      : await placeAmongNeighbours(pool, known, selectRows(points, added));
  const positions = new Float32Array(2 * corpus.rowCount).fill(NaN);
  positions.set(map.positions.subarray(0, positions.length));
  added.forEach((index, place) => positions.set(matrixRow(places, place), 2 * rows[index]));
  const { recipe } = map;
  if (recipe?.madeFrom === undefined) return { ...map, positions };
  const addedRows = added.map((index) => rows[index]);
  const madeFrom = recordRows(corpus, recipe.settings, addedRows, recipe.madeFrom);
  return { ...map, positions, recipe: { ...recipe, madeFrom } };
}
