import { describeHoldOut } from '../../learn/evaluation/hold-out';
import type { Assessment } from './evaluate';
import type { Skipped } from '../../learn/features/reader';
import type { MethodName } from './names';

const rowsNamed = 5;

/** How a score came about, a sentence each, for the terminal and the editor alike. */
export function explainAssessment(
  assessment: Assessment,
  nameOf: (method: MethodName) => string = String,
): string[] {
  const { group, folds, model, candidates, usesSpeakerBaselines, notes } = assessment;
  return [
    describeHoldOut(folds, group),
    ...(candidates.length > 1
      ? [
          `${nameOf(model)} did best. For the score, each fold was answered by the method that did best on the others.`,
        ]
      : []),
    ...(usesSpeakerBaselines
      ? [
          "Each row was also compared with the average sound of its speaker's rows, whose labels were not used.",
        ]
      : []),
    ...notes,
  ];
}

export function explainSkipped(skipped: readonly Skipped[]): string[] {
  if (skipped.length === 0) return [];
  const named = skipped.slice(0, rowsNamed).map(({ message }) => message);
  return [`Rows left out: ${skipped.length}.`, ...named, ...(skipped.length > rowsNamed ? ['…'] : [])];
}
