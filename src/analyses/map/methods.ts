import type { Corpus } from '../../corpus/table/corpus';
import type { Matrix } from '../../numeric/matrix';
import { trainRvae } from '../../reduce/autoencoder/rvae';
import type { TrainingOptions } from '../../reduce/autoencoder/training';
import { trainVae } from '../../reduce/autoencoder/vae';
import type { LayoutContext } from '../../reduce/layout';
import { principalComponents } from '../../reduce/pca';
import { tsne } from '../../reduce/tsne/tsne';
import { umap } from '../../reduce/umap/umap';
import { storeDecoder } from './decoder';
import type { RowFeatures } from './features';
import { sequencesOf } from './sequences';
import type { MapSettings, MethodSettings } from './settings';

/** Of the progress of a method that trains a network and then runs t-SNE. */
const trainingShare = 0.8;

export interface MethodResult {
  /** x and y for each row of the features. */
  layout: Float32Array;
  decoder?: unknown;
}

/** `settings` are complete for their own method, and no method reads another's. */
export async function runMethod(
  corpus: Corpus,
  features: RowFeatures,
  given: MapSettings,
  context: LayoutContext,
): Promise<MethodResult> {
  const settings = given as MapSettings & MethodSettings;
  const { points } = features;
  switch (settings.method) {
    case 'pca':
      return { layout: principalComponents(points, 2).data };
    case 'tsne':
      return { layout: await tsne(points, settings, context) };
    case 'umap':
      return { layout: await umap(points, settings, context) };
    case 'vae2d': {
      const { codes, decoder } = trainVae(points, training(settings, 2, context));
      return { layout: codes.data, decoder: storeDecoder(decoder, corpus, settings, features) };
    }
    case 'vae4d':
      return flatten(trainVae(points, training(settings, 4, context)).codes, settings, context);
    case 'rvae10d':
      return flatten(
        trainRvae(sequencesOf(corpus, settings, features), training(settings, 10, context)),
        settings,
        context,
      );
  }
}

function training(
  { width, klWeight, effort }: MethodSettings,
  dimensions: number,
  { seed, onStep }: LayoutContext,
): TrainingOptions {
  const onProgress = (fraction: number, codes: () => Matrix): void =>
    dimensions === 2
      ? onStep?.(fraction, () => codes().data)
      : onStep?.(trainingShare * fraction, () => principalComponents(codes(), 2).data);
  return { seed, dimensions, width, klWeight, effort, onProgress };
}

async function flatten(
  codes: Matrix,
  settings: MethodSettings,
  context: LayoutContext,
): Promise<MethodResult> {
  const onStep: LayoutContext['onStep'] = (fraction, positions) =>
    context.onStep?.(trainingShare + (1 - trainingShare) * fraction, positions);
  return { layout: await tsne(codes, settings, { ...context, onStep }) };
}
