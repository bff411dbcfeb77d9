import { max, mean } from 'd3-array';
import { counted, percent, printable } from '../base/display-text';
import { shownInterval } from '../learn/evaluation/intervals';
import type { Evaluation } from '../learn/evaluation/scores';

/** A label with fewer examples can hardly be learnt, yet weighs as much in a mean over labels as any other. */
const fewestExamples = 5;

export function formatEvaluation(evaluation: Evaluation): string {
  const { count, accuracy, baseline, uar, macroF1, intervals, classes, labels, confusion } = evaluation;
  const summary = [
    ['Tested', count, '95% interval'],
    ['Accuracy', percent(accuracy), shownInterval(intervals.accuracy)],
    ['Always the commonest label', percent(baseline), ''],
    ['Unweighted average recall', percent(uar), shownInterval(intervals.uar)],
    ['Macro F1', macroF1.toFixed(3), shownInterval(intervals.macroF1, (end) => end.toFixed(3))],
  ];
  const byClass = [
    ['Label', 'Support', 'Precision', 'Recall', '95% interval', 'F1'],
    ...classes.map((one) => [
      printable(one.label),
      one.count,
      percent(one.precision),
      percent(one.recall),
      shownInterval(one.recallInterval),
      one.f1.toFixed(3),
    ]),
  ];
  const matrix = [
    ['True \\ predicted', ...labels.map((_, index) => `(${index + 1})`)],
    ...confusion.map((row, index) => [`(${index + 1}) ${printable(labels[index])}`, ...row]),
  ];
  return [
    alignColumns(summary),
    ...noteOnRareLabels(evaluation),
    alignColumns(byClass),
    alignColumns(matrix),
  ].join('\n\n');
}

function noteOnRareLabels({ classes }: Evaluation): string[] {
  const rare = classes.filter(({ count }) => count > 0 && count < fewestExamples);
  const common = classes.filter(({ count }) => count >= fewestExamples);
  if (rare.length === 0 || common.length < 2) return [];
  const named =
    rare.length > 3
      ? `${rare.length} labels with under ${fewestExamples} examples`
      : rare.map(({ label, count }) => `${printable(label)} (${counted(count, 'example')})`).join(', ');
  const [macroF1, uar] = [mean(common, ({ f1 }) => f1) ?? 0, mean(common, ({ recall }) => recall) ?? 0];
  return [
    `Each label weighs the same in the last two. Without ${named}, they are ${percent(uar)} and ${macroF1.toFixed(3)}.`,
  ];
}

/** The first column to the left and the others to the right. */
export function alignColumns(rows: readonly (readonly (string | number)[])[]): string {
  const widths = rows[0].map((_, column) => max(rows, (row) => String(row[column]).length) ?? 0);
  const pad = (cell: string | number, column: number): string =>
    column === 0 ? String(cell).padEnd(widths[0]) : String(cell).padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
