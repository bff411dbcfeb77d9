import { max, mean, sum } from 'd3-array';
import { meanInterval, shareInterval, type Estimate, type Interval } from './intervals';

export interface ClassScores {
  label: string;
  /** How many examples truly have the label. */
  count: number;
  precision: number;
  recall: number;
  recallInterval: Interval;
  f1: number;
}

export interface Evaluation {
  count: number;
  accuracy: number;
  /** Unweighted average recall. Like `macroF1`, it is a mean over the labels that truly occur. */
  uar: number;
  macroF1: number;
  /** They take the examples for independent. */
  intervals: Record<'accuracy' | 'uar' | 'macroF1', Interval>;
  /** The accuracy of always answering with the commonest label. */
  baseline: number;
  labels: string[];
  /** A row for each true label and a column for each predicted one, in the order of `labels`. */
  confusion: number[][];
  classes: ClassScores[];
}

/** `truth` and `predicted` hold indices into `labels`. */
export function evaluate(
  labels: readonly string[],
  truth: ArrayLike<number>,
  predicted: ArrayLike<number>,
): Evaluation {
  const confusion = labels.map(() => labels.map(() => 0));
  for (let example = 0; example < truth.length; example++) confusion[truth[example]][predicted[example]]++;

  const classes = labels.map((label, index): ClassScores => {
    const hits = confusion[index][index];
    const count = sum(confusion[index]);
    const claimed = sum(confusion, (row) => row[index]);
    return {
      label,
      count,
      precision: share(hits, claimed),
      recall: share(hits, count),
      recallInterval: shareInterval(share(hits, count), count),
      f1: share(2 * hits, count + claimed),
    };
  });
  const occurring = classes.filter(({ count }) => count > 0);
  const hits = sum(confusion, (row, index) => row[index]);
  return {
    count: truth.length,
    accuracy: share(hits, truth.length),
    uar: mean(occurring, ({ recall }) => recall) ?? 0,
    macroF1: mean(occurring, ({ f1 }) => f1) ?? 0,
    intervals: {
      accuracy: shareInterval(share(hits, truth.length), truth.length),
      uar: meanInterval(
        occurring.map(({ recall, recallInterval }) => ({ value: recall, interval: recallInterval })),
      ),
      macroF1: meanInterval(
        classes.flatMap(({ count }, index) => (count > 0 ? f1Estimate(confusion, index) : [])),
      ),
    },
    baseline: share(max(classes, ({ count }) => count) ?? 0, truth.length),
    labels: [...labels],
    confusion,
    classes,
  };
}

/** F1 follows from the share of hits among the examples that have the label or are given it. */
function f1Estimate(confusion: number[][], index: number): Required<Estimate> {
  const hits = confusion[index][index];
  const involved = sum(confusion[index]) + sum(confusion, (row) => row[index]) - hits;
  const f1Of = (hitShare: number): number => (2 * hitShare) / (1 + hitShare);
  const [low, high] = shareInterval(hits / involved, involved);
  return { value: f1Of(hits / involved), interval: [f1Of(low), f1Of(high)] };
}

function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
