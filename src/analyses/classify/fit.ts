import { defineTask, type Services } from '../../base/pool';
import { selectTargets, type LearningContext, type Targets } from '../../learn/classifier';
import { otherFeatures } from '../../learn/model';
import { matrixRow, type Matrix } from '../../numeric/matrix';
import { relativeTo, variesWithinSpeakers } from './baselines';
import { methods, type Scored } from './methods';
import type { MethodName } from './names';

export interface Example {
  features: Matrix;
  speaker: string;
  baseline?: number[];
}

/** One model on the features as they are and, where it can help, one on those less the speaker's mean. */
export interface Fitted {
  method: MethodName;
  absolute: unknown;
  relative?: unknown;
}

interface TrainingSet {
  method: MethodName;
  examples: Example[];
  targets: Targets;
  seed: number;
}

export const fitTask = defineTask('classify.fit', fitHere);
export const scoreTask = defineTask('classify.score', scoreHere);

/** Spares a fold's model the journey between threads. */
export const foldTask = defineTask(
  'classify.fold',
  async (input: TrainingSet & { tested: Example[] }, services) => {
    const fitted = await fitHere(input, services);
    const { scores } = await scoreHere({ fitted, examples: input.tested }, services);
    return { scores, usedBaselines: fitted.relative !== undefined };
  },
);

async function fitHere(
  { method, examples, targets, seed }: TrainingSet,
  services: Services,
): Promise<Fitted> {
  const context = onThisThread(services, seed);
  const absolute = await methods[method].train(
    examples.map(({ features }) => features),
    targets,
    context,
  );

  const { places, features } = relativeExamples(examples);
  const known = selectTargets(targets, places);
  const speakers = places.map((at) => examples[at].speaker);
  if (new Set(known.classes).size < targets.classCount || !variesWithinSpeakers(known.classes, speakers)) {
    return { method, absolute };
  }
  return { method, absolute, relative: await methods[method].train(features, known, context) };
}

/**
 * The two models' scores are averaged. The relative one alone does better where all speakers have a like mix
 * of labels, but would call a speaker who is always angry neutral.
 */
async function scoreHere(
  { fitted, examples }: { fitted: Fitted; examples: Example[] },
  services: Services,
): Promise<Scored> {
  const method = methods[fitted.method];
  if (method.sizeOf(fitted.absolute).features !== examples[0].features.columns) throw otherFeatures();
  const context = onThisThread(services, 0);
  const scored = await method.score(
    fitted.absolute,
    examples.map(({ features }) => features),
    context,
  );
  const { places, features } = relativeExamples(examples);
  if (fitted.relative === undefined || places.length === 0) return scored;

  const { scores } = await method.score(fitted.relative, features, context);
  places.forEach((place, row) => {
    const own = matrixRow(scored.scores, place);
    matrixRow(scores, row).forEach((score, column) => (own[column] = (own[column] + score) / 2));
  });
  return scored;
}

function relativeExamples(examples: Example[]): { places: number[]; features: Matrix[] } {
  return {
    places: examples.flatMap(({ baseline }, place) => (baseline ? place : [])),
    features: examples.flatMap(({ features, baseline }) => (baseline ? relativeTo(features, baseline) : [])),
  };
}

/** Folds already fill the pool, so a method's own tasks run where it does. */
function onThisThread(services: Services, seed: number): LearningContext {
  return { seed, pool: { size: 1, run: async (task, input) => task.run(input, services) } };
}
