import { InputError } from '../../base/errors';
import type { Corpus } from '../../corpus/table/corpus';
import { defaultLabelColumn } from '../../corpus/labels/labels';
import { raterColumns } from '../../corpus/raters/sample-order';
import { roundTo } from '../../formats/numbers';
import { noisyAtDb, peakOf, type Segment } from './segment';

export const scoreColumns = [
  'snr',
  'arousal',
  'arousal_whole',
  'peak_start',
  'peak_end',
  'noisy',
  'scored_by',
] as const;

export function numberCell(value: number | undefined, decimals: number): string {
  return value === undefined || Number.isNaN(value) ? '' : String(roundTo(value, decimals));
}

export function scoreCells(
  segment: Segment,
  scoredBy: string,
): Record<(typeof scoreColumns)[number], string> {
  const peak = peakOf(segment);
  return {
    snr: numberCell(segment.snrDb, 1),
    arousal: numberCell(peak?.arousal, 4),
    arousal_whole: numberCell(segment.whole?.arousal, 4),
    peak_start: numberCell(peak?.startSeconds, 2),
    peak_end: numberCell(peak?.endSeconds, 2),
    noisy: segment.snrDb > noisyAtDb ? 'no' : 'yes',
    scored_by: peak ? scoredBy : '',
  };
}

/** A column such as `arousal` in a corpus that triage did not make holds the user's own values. */
export function assertScoresAreOurs({ table, path }: Corpus): void {
  const taken = scoreColumns.find((column) => table.find(column) >= 0);
  if (taken && table.find('scored_by') < 0) {
    throw new InputError(
      `${path} has its own column "${taken}", which triage would overwrite. Rename it, or write to another file.`,
    );
  }
}

/** All but those that are marked as noisy. */
export function usableRows(corpus: Corpus): number[] {
  return corpus.texts('noisy').flatMap((cell, row) => (cell.trim().toLowerCase() === 'yes' ? [] : row));
}

/** `label`, and each person's opinion on it. One who has not begun has no column yet. */
export function opinionColumns(corpus: Corpus): string[] {
  return raterColumns(corpus.table.columns, defaultLabelColumn);
}
