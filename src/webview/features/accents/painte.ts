import { range } from 'd3-array';
import { toHertz } from '../../../corpus/contours/pitch-scale';
import {
  painteAt,
  painteColumn,
  painteParameters,
  secondsAt,
  type PainteWindow,
} from '../../../signal/painte/model';
import type { TrackCurve } from '../../feature';
import { makeMap } from '../../map/make-map';
import { numbersIn } from '../../state/column-kinds';
import { column, hasColumn } from '../../state/corpus';

const stepSyllables = 1 / 32;

export function isOfSyllables(): boolean {
  return hasColumn(painteColumn('b'));
}

export function windowOf(row: number): PainteWindow {
  const [beforeSeconds, startSeconds, endSeconds, afterSeconds] = [
    painteColumn('before'),
    'start',
    'end',
    painteColumn('after'),
  ].map((name) => numbersIn(column(name))[row]);
  return { beforeSeconds, startSeconds, endSeconds, afterSeconds };
}

export function painteCurves(row: number): TrackCurve[] {
  if (!isOfSyllables()) return [];
  const numberIn = (name: string): number => numbersIn(column(name))[row];
  const [a1, a2, b, c1, c2, d] = painteParameters.map((name) => numberIn(painteColumn(name)));
  const window = windowOf(row);
  const first = window.beforeSeconds < window.startSeconds ? -1 : 0;
  const last = window.afterSeconds > window.endSeconds ? 2 : 1;
  const times = range(first, last + stepSyllables, stepSyllables);
  const hertz = times.map((time) => toHertz(painteAt({ a1, a2, b, c1, c2, d }, time), numberIn('f0_ref')));
  return [{ timesSeconds: times.map((time) => secondsAt(window, time)), hertz }];
}

export function mapPainte(): Promise<void> {
  return makeMap({
    method: 'tsne',
    features: 'columns',
    durations: false,
    columns: painteParameters.map(painteColumn),
  });
}
