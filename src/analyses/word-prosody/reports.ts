// Results as rows of text, for the command line and the editor alike.
import type { ContextEvaluation } from './evaluation';
import type { Estimate, RatingSummary } from './ratings';
import { systems, versions } from './settings';

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function evaluationTable(evaluation: ContextEvaluation): string[][] {
  return [
    [`RMS error, ${evaluation.sentences} held-out sentences`, 'Pitch', 'Phone duration'],
    ...systems.map((system) => [
      system,
      `${evaluation[system].f0RmseSemitones.toFixed(2)} st`,
      `${(1000 * evaluation[system].durationRmseSeconds).toFixed(1)} ms`,
    ]),
    ['gap closed', percent(evaluation.gapClosed.f0), percent(evaluation.gapClosed.duration)],
  ];
}

export function ratingsTable({ trials, listeners, means, gapClosed }: RatingSummary): string[][] {
  const row = (name: string, estimate: Estimate | undefined, format: (value: number) => string): string[] => [
    name,
    estimate ? format(estimate.value) : 'no gap',
    estimate?.interval?.map(format).join(' to ') ?? '',
  ];
  return [
    [`Trials: ${trials}. Listeners: ${listeners}`, 'Mean', '95% interval'],
    ...versions.map((version) => row(version, means[version], (rating) => rating.toFixed(1))),
    row('gap to natural closed', gapClosed.toNatural, percent),
    row('gap to oracle closed', gapClosed.toOracle, percent),
  ];
}

export function screeningNote({ doubtfulListeners }: RatingSummary): string | undefined {
  if (doubtfulListeners.length === 0) return undefined;
  return `Often missed the hidden reference, and still counted: ${doubtfulListeners.join(', ')}.`;
}
