import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import type { MapRecipe, Positions } from '../../corpus/maps/files';
import { recordRows } from '../../corpus/maps/made-from';
import { scatterPositions } from '../../reduce/layout';
import { featuresOf } from './features';
import { runMethod } from './methods';
import { completeSettings, fewestRows, titleOfMethod, type MapSettings } from './settings';

const partialIntervalMs = 150;
/** Of a run's time. A network has to encode every row to show them. */
const mostShowingShare = 0.1;

export interface MapRequest {
  corpus: CorpusSource;
  settings: MapSettings;
  /** Maps only these. */
  rows?: Uint32Array;
}

export interface ComputedMap {
  positions: Positions;
  recipe: MapRecipe;
}

export async function computeMap(request: MapRequest, context: JobContext<Positions>): Promise<ComputedMap> {
  const settings = completeSettings(request.settings);
  context.progress(0, 'Reading the contours');
  const corpus = await loadCorpus(context.files, request.corpus);
  const chosen = request.rows && new Set(request.rows);
  const features = featuresOf(corpus, settings, (row) => chosen?.has(row) ?? true);
  const { rows } = features;
  if (rows.length < fewestRows) {
    const having = settings.features === 'columns' ? 'values in those columns' : 'a contour';
    throw new InputError(
      `A map needs at least ${fewestRows} rows with ${having}, and there are ${rows.length}.`,
    );
  }

  const title = titleOfMethod(settings.method);
  let nextShowMs = -Infinity;
  const onStep = (fraction: number, layout: () => Float32Array): void => {
    context.progress(fraction, title);
    const startMs = performance.now();
    if (startMs < nextShowMs) return;
    context.partial(scatterPositions(layout(), rows, corpus.rowCount));
    nextShowMs = startMs + Math.max(partialIntervalMs, (performance.now() - startMs) / mostShowingShare);
  };
  const { pool, seed } = context;
  const { layout, decoder } = await runMethod(corpus, features, settings, { pool, seed, onStep });
  const { method, ...recorded } = settings;
  return {
    positions: scatterPositions(layout, rows, corpus.rowCount),
    recipe: {
      version: 1,
      method,
      settings: recorded,
      seed,
      rows: rows.length,
      ofSelection: chosen && true,
      madeFrom: recordRows(corpus, recorded, rows),
      decoder,
    },
  };
}
