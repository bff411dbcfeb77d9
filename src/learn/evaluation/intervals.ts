// 95% intervals. A score without one says nothing of how few examples it may rest on.
import { quantile, sum } from 'd3-array';
import { percent } from '../../base/display-text';
import type { Random } from '../../numeric/random';

export type Interval = [low: number, high: number];

export interface Estimate {
  value: number;
  /** Undefined with too little data to resample. */
  interval?: Interval;
}

const normalQuantile = 1.959964;
export const resampleCount = 2000;

/** Wilson's (1927) interval for a share of `count` independent trials. It has width at 0% and 100% too. */
export function shareInterval(share: number, count: number): Interval {
  if (count === 0) return [0, 1];
  const spread = normalQuantile ** 2 / count;
  const margin = Math.sqrt(spread * (share * (1 - share) + spread / 4));
  const [low, high] = [-margin, margin].map((offset) => (share + spread / 2 + offset) / (1 + spread));
  return [Math.max(0, low), Math.min(1, high)];
}

/** For the mean of independent estimates, from their own intervals (Zou and Donner 2008). */
export function meanInterval(estimates: readonly Required<Estimate>[]): Interval {
  if (estimates.length === 0) return [0, 1];
  const total = sum(estimates, ({ value }) => value);
  const reach = (side: number): number =>
    Math.sqrt(sum(estimates, ({ value, interval }) => (interval[side] - value) ** 2));
  return [(total - reach(0)) / estimates.length, (total + reach(1)) / estimates.length];
}

/** How often each of `count` units is drawn in one bootstrap resample. */
export function drawCounts(count: number, random: Random): number[] {
  const counts = new Array<number>(count).fill(0);
  for (let draw = 0; draw < count; draw++) counts[random.below(count)]++;
  return counts;
}

/** A statistic of the whole sample, with the percentiles that it has over `resamples`. */
export function bootstrapEstimate<Sample>(
  whole: Sample,
  resamples: readonly Sample[],
  statistic: (sample: Sample) => number,
): Estimate {
  const [low, high] = [0.025, 0.975].map((share) => quantile(resamples, share, statistic) ?? NaN);
  return { value: statistic(whole), interval: Number.isFinite(low + high) ? [low, high] : undefined };
}

/** "34.2% to 100.0%". */
export function shownInterval(interval: Interval | undefined, format = percent): string {
  return interval?.map((end) => format(end)).join(' to ') ?? 'too few to tell';
}

/** "100.0% (95% interval: 34.2% to 100.0%)". The caller says what was counted. */
export function shownScore(share: number, interval: Interval | undefined): string {
  return `${percent(share)} (95% interval: ${shownInterval(interval)})`;
}
