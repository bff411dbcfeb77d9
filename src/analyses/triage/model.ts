import * as z from 'zod';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { ModelAccess } from '../../base/pretrained';
import { openModel, otherFeatures, parseModel, wrongModel } from '../../learn/model';
import { bandwidthSchema } from '../../learn/features/statistics';
import { loadRanker, rankerSchema } from '../../learn/ranker';
import { svmProbabilities } from '../../learn/svm';
import { svmModelSchema } from '../../learn/svm-model';
import type { Matrix } from '../../numeric/matrix';
import { logistic } from '../../numeric/scalar';
import { featureSets, type ArousalRecipe } from './features';

export const methods = ['svm', 'ranker'] as const;
export type Method = (typeof methods)[number];

/** The support vector machines are in the form that `tunemap train` writes too. */
const modelSchema = z.discriminatedUnion('method', [
  svmModelSchema,
  z.object({
    method: z.literal('ranker'),
    features: z.enum(featureSets),
    ...bandwidthSchema.shape,
    ranker: rankerSchema,
  }),
]);

export type ArousalModel = z.infer<typeof modelSchema>;

export const chunkCounts: Record<Method, number> = { svm: 1, ranker: 5 };

export function recipeFor(model: ArousalModel, access: ModelAccess): ArousalRecipe {
  if (model.method === 'ranker')
    return { ...access, band: model.band, features: model.features, chunkCount: chunkCounts.ranker };
  return {
    ...access,
    band: model.band,
    features: model.method === 'svm' ? 'acoustic' : 'wav2vec2',
    chunkCount: chunkCounts.svm,
  };
}

export async function readModel(files: Files, path: string): Promise<ArousalModel> {
  const file = await openModel(files, { path }, 'arousal', 'classifier');
  if (file.kind === 'classifier' && !svmModelSchema.shape.method.safeParse(file.fields.method).success)
    throw wrongModel(path, file.kind, 'arousal');
  const model = parseModel(file, modelSchema);
  if (model.method !== 'ranker' && !model.labels.some(isHigh)) {
    throw new InputError(`${path} has no label "high", so it is not a model of arousal.`);
  }
  return model;
}

function isHigh(label: string): boolean {
  return /^\s*(high|1)\s*$/i.test(label);
}

/** From the features of a stretch to its arousal, from 0 to 1. */
export function scorerOf(model: ArousalModel): (features: Matrix) => number {
  if (model.method === 'ranker') {
    const rank = loadRanker(model.ranker);
    return (features) => logistic(rank(fitted(features, model)));
  }
  const high = model.labels.findIndex(isHigh);
  return (features) => svmProbabilities(model.absolute, fitted(features, model)).data[high];
}

function fitted(features: Matrix, model: ArousalModel): Matrix {
  const { scaling } = model.method === 'ranker' ? model.ranker : model.absolute;
  if (scaling.means.length === features.columns) return features;
  throw otherFeatures();
}
