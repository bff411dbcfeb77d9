import { median, quantile, range } from 'd3-array';
import { hashOfParts } from '../../base/hash';
import type { JobContext } from '../../base/job';
import type { Targets } from '../../learn/classifier';
import { likenessTo } from '../../learn/gmm/classifier';
import { formatModel } from '../../learn/model';
import { fitSharpness } from '../../learn/temperature';
import { matrixFromRows, matrixRow } from '../../numeric/matrix';
import { assess, type Assessment } from './evaluate';
import { fitTask } from './fit';
import { readLabelled, type LearningInput } from './labelled';
import { isMixture } from './methods';
import type { SavedModel } from './model';
import { bestTrial, crossValidate, trainingSetOf, type Trial } from './validate';

export interface Trained {
  /** The content of the model's file. */
  file: string;
  assessment: Assessment;
}

const mostFolds = 5;
const mostFalseRejections = 0.05;

/** Cross-validation chooses the method, scores it and calibrates it. The model then learns from every label. */
export async function trainModel(input: LearningInput, context: JobContext): Promise<Trained> {
  const labelled = await readLabelled(input, context);
  const { targets, rows, reader } = labelled;
  const validation = await crossValidate(labelled, input, mostFolds, context);
  const all = range(rows.length);
  const best = bestTrial(validation.trials, targets, all);
  const { present, trainingSet } = trainingSetOf(best, targets, all);
  const { absolute, relative } = await context.pool.run(fitTask, { ...trainingSet, seed: context.seed });

  const { sharpness, rejectBelow } = calibrate(best, targets);
  const model: SavedModel = {
    method: best.method,
    target: input.target,
    labels: present.map((own) => targets.names[own]),
    sharpness,
    rejectBelow: isMixture(best.method) ? rejectBelow : undefined,
    storedContours: reader.options.storedContours,
    ...reader.bandwidth,
    absolute,
    relative,
  };
  const madeFrom = hashOfParts([
    model.labels.join('\n'),
    trainingSet.targets.classes,
    ...trainingSet.examples.map(({ features }) => features.data),
  ]);
  const file = formatModel('classifier', model, { seed: context.seed, madeFrom });
  return { file, assessment: assess(input, labelled, validation) };
}

/**
 * A stranger's likeness lies near 0, so the bar is halfway from there to a known voice's usual
 * one, or lower if that would turn many known voices away.
 */
function calibrate({ scores }: Trial, { classes }: Targets): { sharpness: number; rejectBelow: number } {
  const ownScore = (at: number): number => likenessTo(matrixRow(scores, at), classes[at]);
  const testable = range(scores.rows).filter((at) => Number.isFinite(ownScore(at)));
  if (testable.length === 0) return { sharpness: 1, rejectBelow: 0 };
  const finite = testable.map((at) => {
    const lowest = Math.min(...matrixRow(scores, at).filter(Number.isFinite));
    return matrixRow(scores, at).map((score) => Math.max(score, lowest));
  });
  const bars = [
    (median(testable, ownScore) ?? 0) / 2,
    quantile(testable, mostFalseRejections, ownScore) ?? 0,
  ];
  return {
    sharpness: fitSharpness(
      matrixFromRows(finite),
      testable.map((at) => classes[at]),
    ),
    rejectBelow: Math.max(0, Math.min(...bars)),
  };
}
