// What `train`, `predict` and `evaluate` share.
import type { Assessment } from '../../../analyses/classify/evaluate';
import type { Skipped } from '../../../learn/features/reader';
import { explainAssessment, explainSkipped } from '../../../analyses/classify/explain';
import { percent } from '../../../base/display-text';
import { shownInterval } from '../../../learn/evaluation/intervals';
import { alignColumns, formatEvaluation } from '../../evaluation-report';
import { printJson } from '../../run';

export const dataHelp = 'a table with a "file" column, or a folder with a subfolder for each label';

export function printAssessment(assessment: Assessment, json = false): void {
  warnOfSkipped(assessment.skipped);
  if (json) return printJson(assessment);
  const candidates = [
    ['Method', 'Tested', 'Accuracy', '95% interval', 'Unweighted recall', '95% interval'],
    ...assessment.candidates.map(({ model, count, accuracy, uar, intervals }) => [
      model,
      count,
      percent(accuracy),
      shownInterval(intervals.accuracy),
      percent(uar),
      shownInterval(intervals.uar),
    ]),
  ];
  const parts = [
    formatEvaluation(assessment),
    ...(assessment.candidates.length > 1 ? [alignColumns(candidates)] : []),
    explainAssessment(assessment).join('\n'),
  ];
  console.log(parts.join('\n\n'));
}

export function warnOfSkipped(skipped: readonly Skipped[]): void {
  for (const line of explainSkipped(skipped)) console.error(line);
}
