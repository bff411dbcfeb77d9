import { counted, percent } from '../../base/display-text';
import type { TrainReport } from './train';

/** Sentences for the user. */
export function describeTraining(report: TrainReport): string[] {
  const { method, ratedCount, answerCount, strayLines, agreement, heldOutBy, uar, pairAccuracy } = report;
  const scores = [
    uar !== undefined && `${percent(uar)} unweighted recall of high and low`,
    pairAccuracy !== undefined && `${percent(pairAccuracy)} of pairs in the right order`,
  ].filter(Boolean);
  return [
    method === 'svm'
      ? `Trained a support vector machine on ${ratedCount} labelled segments.`
      : `Trained a ranker on ${ratedCount} labelled segments and ${answerCount} comparisons.`,
    strayLines.length > 0 &&
      `Left out ${counted(strayLines.length, 'comparison')} of segments that the corpus does not have, the first on line ${strayLines[0]} of its .pairs.csv file.`,
    agreement &&
      `Agreement of ${agreement.raters.join(', ')} on ${agreement.n} segments: alpha ${agreement.alpha?.toFixed(2) ?? 'undefined'}.`,
    scores.length > 0
      ? `Held out by ${heldOutBy}: ${scores.join(', ')}. Chance is 50%.`
      : 'There are too few labels to test it.',
  ].filter((line) => typeof line === 'string');
}
