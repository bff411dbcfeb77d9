// Results as rows of text, for the command line and the editor alike.
import { counted } from '../../base/display-text';
import { shownInterval, type Estimate, type Interval } from '../../learn/evaluation/intervals';
import type { ContextEvaluation } from './evaluation';
import type { RatingSummary } from './ratings';
import { systems, versions } from './settings';

const intervalTitle = '95% interval';
const wholePercent = (share: number): string => `${Math.round(100 * share)}%`;

export function evaluationTable({ intervals, gapClosed, ...evaluation }: ContextEvaluation): string[][] {
  const cells = (value: number, interval: Interval | undefined, format = wholePercent, unit = '') => [
    format(value) + unit,
    shownInterval(interval, format),
  ];
  const semitones = (value: number): string => value.toFixed(2);
  const milliseconds = (seconds: number): string => (1000 * seconds).toFixed(1);
  const tested = counted(evaluation.sentences, 'held-out sentence');
  return [
    [`RMS error, ${tested}`, 'Pitch', intervalTitle, 'Phone duration', intervalTitle],
    ...systems.map((system) => {
      const [errors, bounds] = [evaluation[system], intervals[system]];
      return [
        system,
        ...cells(errors.f0RmseSemitones, bounds.f0RmseSemitones, semitones, ' st'),
        ...cells(errors.durationRmseSeconds, bounds.durationRmseSeconds, milliseconds, ' ms'),
      ];
    }),
    [
      'gap closed',
      ...cells(gapClosed.f0, intervals.gapClosed.f0),
      ...cells(gapClosed.duration, intervals.gapClosed.duration),
    ],
  ];
}

export function ratingsTable({ trials, listeners, means, gapClosed }: RatingSummary): string[][] {
  const row = (name: string, estimate: Estimate | undefined, format: (value: number) => string): string[] =>
    estimate
      ? [name, format(estimate.value), shownInterval(estimate.interval, format)]
      : [name, 'no gap', ''];
  return [
    [`Trials: ${trials}. Listeners: ${listeners}`, 'Mean', intervalTitle],
    ...versions.map((version) => row(version, means[version], (rating) => rating.toFixed(1))),
    row('gap to natural closed', gapClosed.toNatural, wholePercent),
    row('gap to oracle closed', gapClosed.toOracle, wholePercent),
  ];
}

/** What was left out of the results, if anything. */
export function screeningNote(summary: RatingSummary): string | undefined {
  const { model, doubtfulListeners, repeatedTrials, otherModels } = summary;
  const notes = [
    doubtfulListeners.length > 0 &&
      `Left out for rating the hidden reference under 90 in over 15% of their trials: ${doubtfulListeners.join(', ')}.`,
    repeatedTrials > 0 &&
      `Left out ${counted(repeatedTrials, 'trial')} that the same listener took again later.`,
    otherModels.length > 0 &&
      `These are the ratings of model ${model}. Left out: ${otherModels
        .map(({ id, trials }) => `${counted(trials, 'trial')} of ${id ? `model ${id}` : 'no named model'}`)
        .join(', ')}.`,
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}
