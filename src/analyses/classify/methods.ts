import type * as z from 'zod';
import type { LearningContext, Targets } from '../../learn/classifier';
import { conceptorEvidence, conceptorsSchema, trainConceptors } from '../../learn/conceptor/classifier';
import { contourClassifier, contourModelSchema } from '../../learn/contour/classifier';
import { dnnElmSchema, dnnElmScores, trainDnnElm } from '../../learn/dnn-elm';
import { enrol, gmmSchema, scoreGmm, trainBackground } from '../../learn/gmm/classifier';
import { byClass, poolRows } from '../../learn/sequences';
import { svmProbabilities, svmSchema, trainSvm } from '../../learn/svm';
import { logarithms } from '../../numeric/bands';
import type { Matrix } from '../../numeric/matrix';
import type { FeatureKind } from './features';
import type { MethodName } from './names';

export interface Scored {
  /** A row for each example and a column for each class. More is likelier, on the method's own scale. */
  scores: Matrix;
  /** Where scores are log-likelihood ratios: what to add to each row to have log-likelihoods. */
  backgrounds?: number[];
}

export interface Method<Model = unknown> {
  features: FeatureKind;
  /** Whether it can also learn from features less their speaker's mean. */
  usesBaselines?: boolean;
  schema: z.ZodType<Model>;
  sizeOf(model: Model): { features: number; classes: number };
  /** There are two or more classes, and each has an example. */
  train(examples: Matrix[], targets: Targets, context: LearningContext): Model | Promise<Model>;
  score(model: Model, examples: Matrix[], context: LearningContext): Scored | Promise<Scored>;
}

const leastProbability = 1e-6;

const define = <Model>(method: Method<Model>): Method => method;

const gmm = (features: FeatureKind, adapted: boolean): Method =>
  define({
    features,
    schema: gmmSchema,
    sizeOf: ({ scaling, classes }) => ({ features: scaling.means.length, classes: classes.length }),
    train: (examples, targets, { seed }) =>
      byClass(examples, targets).reduce(
        (model, own) => enrol(model, own, seed),
        trainBackground(examples, adapted, seed),
      ),
    score: scoreGmm,
  });

const svm = (features: FeatureKind): Method =>
  define({
    features,
    usesBaselines: true,
    schema: svmSchema,
    sizeOf: ({ scaling, biases }) => ({ features: scaling.means.length, classes: biases.length }),
    train: (examples, { classes, classCount }) => trainSvm(poolRows(examples), classes, classCount),
    score: (model, examples) => ({
      scores: logarithms(svmProbabilities(model, poolRows(examples)), leastProbability),
    }),
  });

const conceptor = (features: FeatureKind): Method =>
  define({
    features,
    schema: conceptorsSchema,
    sizeOf: ({ lows, classes }) => ({ features: lows.length, classes: classes.length }),
    train: (examples, targets, { seed }) => trainConceptors(examples, targets, seed),
    score: (model, examples) => ({ scores: conceptorEvidence(model, examples).combined }),
  });

export const isMixture = (name: MethodName): boolean => methods[name].schema === gmmSchema;

export const methods: Record<MethodName, Method> = {
  gmm: gmm('cepstra', true),
  'gmm-shared': gmm('centredCepstra', true),
  'gmm-separate': gmm('cepstra', false),
  svm: svm('statistics'),
  'wav2vec2-svm': svm('wav2vec2'),
  conceptor: conceptor('course'),
  'contour-conceptor': conceptor('tune'),
  'dnn-elm': define({
    features: 'segments',
    usesBaselines: true,
    schema: dnnElmSchema,
    sizeOf: ({ scaling, elm }) => ({ features: scaling.means.length, classes: elm.readout.columns }),
    train: (examples, targets, { seed }) => trainDnnElm(examples, targets, seed),
    score: (model, examples) => ({ scores: dnnElmScores(model, examples) }),
  }),
  contour: define({
    features: 'outline',
    schema: contourModelSchema,
    sizeOf: ({ forest }) => ({ features: forest.featureCount, classes: forest.classCount }),
    train: (examples, targets, context) => contourClassifier.train(poolRows(examples), targets, context),
    score: async (model, examples, context) => ({
      scores: logarithms(
        await contourClassifier.predict(model, poolRows(examples), context),
        leastProbability,
      ),
    }),
  }),
};
