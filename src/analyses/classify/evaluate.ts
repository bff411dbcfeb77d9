import { range } from 'd3-array';
import type { JobContext } from '../../base/job';
import { evaluate, type Evaluation } from '../../learn/evaluation/scores';
import type { Skipped } from '../../learn/features/reader';
import { readLabelled, type Labelled, type LearningInput } from './labelled';
import type { MethodName } from './names';
import { bestTrial, crossValidate, type Trial, type Validation } from './validate';

/** Scores on held-out rows, with all that is needed to judge them. */
export interface Assessment extends Evaluation {
  target: string;
  /** The method that did best over all folds. */
  model: MethodName;
  candidates: ({ model: MethodName } & Pick<Evaluation, 'count' | 'accuracy' | 'uar' | 'intervals'>)[];
  folds: number;
  /** Absent if rows were held out one by one. */
  group?: string;
  /** Whether a held-out row was also compared with the sound, never the labels, of its speaker's other rows. */
  usesSpeakerBaselines: boolean;
  skipped: Skipped[];
  notes: string[];
}

/** Enough to leave one speaker out at a time in most corpora. */
export const evaluationFolds = 30;

export async function evaluateModel(input: LearningInput, context: JobContext): Promise<Assessment> {
  const labelled = await readLabelled(input, context);
  return assess(input, labelled, await crossValidate(labelled, input, evaluationFolds, context));
}

/**
 * Each fold is answered by the method that did best on the other folds. The best method's own score would
 * flatter, as part of its lead is luck.
 */
export function assess(
  input: LearningInput,
  labelled: Labelled,
  { folds, group, trials }: Validation,
): Assessment {
  const { reader, rows, targets, notes } = labelled;
  const all = range(rows.length);
  const predicted = new Int32Array(rows.length);
  const chosen = folds.map(({ train, test }) => {
    const trial = bestTrial(trials, targets, train);
    for (const at of test) predicted[at] = trial.predicted[at];
    return trial;
  });
  const score = (answers: Int32Array): Evaluation => {
    const isAnswered = (_: number, at: number): boolean => answers[at] >= 0;
    return evaluate(targets.names, targets.classes.filter(isAnswered), answers.filter(isAnswered));
  };
  const summarise = (trial: Trial): Assessment['candidates'][number] => {
    const { count, accuracy, uar, intervals } = score(trial.predicted);
    return { model: trial.method, count, accuracy, uar, intervals };
  };
  return {
    ...score(predicted),
    target: input.target,
    model: bestTrial(trials, targets, all).method,
    candidates: trials.map(summarise),
    folds: folds.length,
    group,
    usesSpeakerBaselines: chosen.some(({ usedBaselines }) => usedBaselines),
    skipped: reader.skipped(rows.filter((_, at) => predicted[at] < 0)),
    notes,
  };
}
