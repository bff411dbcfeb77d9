import { greatest, sum } from 'd3-array';
import type { JobContext } from '../../base/job';
import { bestClasses, countClasses, selectTargets, type Targets } from '../../learn/classifier';
import type { Fold } from '../../learn/evaluation/folds';
import { planHoldOut } from '../../learn/evaluation/hold-out';
import { createMatrix, matrixRow, type Matrix } from '../../numeric/matrix';
import { foldTask, type Example } from './fit';
import { measuringShare, type Candidate, type Labelled, type LearningInput } from './labelled';

/** How a method did on each labelled row when that row was held out. */
export interface Trial extends Candidate {
  /** -Infinity for a class that the fold had no example of. */
  scores: Matrix;
  /** -1 for a row that the method cannot use. */
  predicted: Int32Array;
  usedBaselines: boolean;
}

export interface Validation {
  folds: Fold[];
  /** The column whose values were held out together. */
  group?: string;
  trials: Trial[];
}

export async function crossValidate(
  labelled: Labelled,
  input: LearningInput,
  mostFolds: number,
  context: JobContext,
): Promise<Validation> {
  const { by, folds } = planHoldOut(labelled.groupings, {
    classes: labelled.targets.classes,
    seed: context.seed,
    folds: input.folds,
    mostGroupFolds: mostFolds,
  });
  const trials: Trial[] = [];
  let done = 0;
  for (const candidate of labelled.candidates) {
    const advance = (): void => {
      const fraction = ++done / (folds.length + 1) / labelled.candidates.length;
      context.progress(measuringShare + (1 - measuringShare) * fraction, `Testing ${candidate.method}`);
    };
    trials.push(await runTrial(candidate, labelled.targets, folds, context, advance));
  }
  return { folds, group: by?.name, trials };
}

/** By unweighted recall on these examples, where one that a method cannot use is a miss. */
export function bestTrial(trials: Trial[], targets: Targets, examples: readonly number[]): Trial {
  const { classes } = targets;
  const counts = countClasses(selectTargets(targets, examples));
  const hits = ({ predicted }: Trial): number[] =>
    countClasses(
      selectTargets(
        targets,
        examples.filter((at) => predicted[at] === classes[at]),
      ),
    );
  return greatest(trials, (trial) => sum(hits(trial), (count, own) => count / counts[own])) ?? trials[0];
}

/** The usable examples among `places`, with their classes numbered anew so that none is empty. */
export function trainingSetOf(
  { method, examples }: Candidate,
  { classes }: Targets,
  places: readonly number[],
) {
  const usable = places.filter((at) => examples[at]);
  const present = [...new Set(usable.map((at) => classes[at]))].sort((a, b) => a - b);
  const targets = {
    classes: Int32Array.from(usable, (at) => present.indexOf(classes[at])),
    classCount: present.length,
  };
  return { present, trainingSet: { method, examples: usable.map((at) => examples[at] as Example), targets } };
}

async function runTrial(
  candidate: Candidate,
  targets: Targets,
  folds: Fold[],
  { pool, seed }: JobContext,
  advance: () => void,
): Promise<Trial> {
  const scores = createMatrix(targets.classes.length, targets.classCount);
  scores.data.fill(-Infinity);
  const runFold = async ({ train, test }: Fold): Promise<boolean> => {
    const { present, trainingSet } = trainingSetOf(candidate, targets, train);
    const places = test.filter((at) => candidate.examples[at]);
    const tested = places.map((at) => candidate.examples[at] as Example);
    const canLearn = present.length > 1 && tested.length > 0;
    const result = canLearn ? await pool.run(foldTask, { ...trainingSet, tested, seed }) : undefined;
    places.forEach((place, row) => {
      const out = matrixRow(scores, place);
      present.forEach((own, column) => (out[own] = result?.scores.data[row * present.length + column] ?? 0));
    });
    advance();
    return result?.usedBaselines ?? false;
  };
  const usedBaselines = (await Promise.all(folds.map(runFold))).includes(true);
  const predicted = bestClasses(scores).map((best, at) =>
    matrixRow(scores, at)[best] > -Infinity ? best : -1,
  );
  return { ...candidate, scores, predicted, usedBaselines };
}
