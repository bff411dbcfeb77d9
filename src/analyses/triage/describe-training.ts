import { counted } from '../../base/display-text';
import { describeHoldOut } from '../../learn/evaluation/hold-out';
import { shownScore } from '../../learn/evaluation/intervals';
import type { TrainReport } from './train';

/** Sentences for the user. */
export function describeTraining(report: TrainReport): string[] {
  const { method, ratedCount, answerCount, strayLines, agreement, heldOutBy, folds, notes } = report;
  const { uar, pairAccuracy, testedSegments, testedPairs, intervals } = report;
  const labelled = counted(ratedCount, 'labelled segment');
  const isTested = (uar ?? pairAccuracy) !== undefined;
  return [
    method === 'svm'
      ? `Trained a support vector machine on ${labelled}.`
      : `Trained a ranker on ${labelled} and ${counted(answerCount, 'comparison')}.`,
    strayLines.length > 0 &&
      `Left out ${counted(strayLines.length, 'comparison')} of segments that the corpus does not have, the first on line ${strayLines[0]} of its .pairs.csv file.`,
    agreement &&
      `Agreement of ${agreement.raters.join(', ')} on ${agreement.n} segments: alpha ${agreement.alpha?.toFixed(2) ?? 'undefined'}.`,
    uar !== undefined &&
      `Unweighted recall of high and low, on ${counted(testedSegments, 'held-out segment')}: ${shownScore(uar, intervals.uar)}.`,
    pairAccuracy !== undefined &&
      `In the right order, of ${counted(testedPairs, 'held-out pair')}: ${shownScore(pairAccuracy, intervals.pairAccuracy)}.`,
    isTested
      ? `Chance is 50%. ${describeHoldOut(folds, heldOutBy === 'row' ? undefined : heldOutBy, 'segment')}`
      : 'There are too few labels to test it.',
    ...notes,
  ].filter((line) => typeof line === 'string');
}
