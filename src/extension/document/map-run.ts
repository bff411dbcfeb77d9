import type { MapSettings } from '../../analyses/map/settings';
import { renumberPositions, type MapRecipe, type Positions } from '../../corpus/maps/files';
import { matchRows } from '../../corpus/keys/match-rows';
import { createCache } from '../../runtime/cache';
import type { Host } from '../host';
import type { MappedDocument } from './mapped-document';

export interface MapPlan {
  settings: MapSettings;
  seed: number;
  rows?: Uint32Array;
  /** The fingerprint of the corpus's contours, if the result may be cached. */
  fingerprint?: string;
}

export interface MapWatcher {
  signal?: AbortSignal;
  onProgress: (fraction: number) => void;
  /** Called while the map settles and once at the end, in the row numbers that the corpus has by then. */
  onPositions: (positions: Positions) => void;
}

const rowsShownPerMs = 100;

export async function runMap(
  host: Host,
  document: MappedDocument,
  { settings, seed, rows, fingerprint }: MapPlan,
  { signal, onProgress, onPositions }: MapWatcher,
): Promise<MapRecipe> {
  const { corpus } = document.copy;
  const show = (positions: Positions): void => {
    const now = document.copy.corpus;
    onPositions(
      now === corpus ? positions : renumberPositions(positions, matchRows(corpus, now), now.rowCount),
    );
  };
  let shownAt = -Infinity;
  const onPartial = (positions: Positions): void => {
    // Sending and drawing a large map would take the processor from computing it.
    if (performance.now() - shownAt < corpus.rowCount / rowsShownPerMs) return;
    shownAt = performance.now();
    show(positions);
  };
  const compute = () =>
    host.run(
      'map.computeMap',
      { corpus: document.source(), settings, rows },
      { seed, signal, onProgress, onPartial },
    );
  const key = ['map with record', host.version, fingerprint, settings, seed];
  const { positions, recipe } = await (fingerprint ? createCache().remember(key, compute) : compute());
  show(positions);
  return recipe;
}
