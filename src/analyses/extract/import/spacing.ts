// A corpus's points are evenly spaced in time. A table's need not be.
import { bisectRight, median, min, pairs, range, sum } from 'd3-array';
import type { ImportedContour } from './contour';

/** Rounded times miss their frame by up to this share of a step. */
const stepTolerance = 0.26;
/** With fewer points, a wide interval is as likely a plain stretch between two turning points. */
const fewestPointsForGaps = 8;
/** Among uneven intervals, one that is this many times the usual is a gap. */
const gapIntervals = 4;
/** Evening out never makes a contour more than this many times as long. */
const mostGrowth = 50;

/** The step of which every interval between the rising places is a multiple, if there is one. */
export function commonStep(places: readonly number[]): number | undefined {
  const intervals = pairs(places, (a, b) => b - a);
  const least = min(intervals) ?? 1;
  const single = intervals.filter((interval) => interval < 1.6 * least);
  const step = sum(single) / single.length || 1;
  const fits = intervals.every((interval) => {
    const steps = interval / step;
    return Math.abs(steps - Math.round(steps)) <= stepTolerance + 0.02 * (steps - 1);
  });
  return fits && sum(intervals) / step <= mostGrowth * places.length ? step : undefined;
}

/** The values at even steps, and whether any of them lies between two of the table's. */
export function evenlySpaced(
  { values, places, extent, step: sharedStep }: ImportedContour,
  absentIsGap: boolean,
): { values: number[]; isInterpolated: boolean } {
  if (values.length < 2 && !extent) return { values, isInterpolated: false };
  const intervals = pairs(places, (a, b) => b - a);
  const [first, last] = [places[0], places[places.length - 1]];
  const step = sharedStep ?? commonStep(places);
  const usual = median(intervals) ?? step ?? 1;
  // Frames follow one another closely. A few turning points may lie on a grid too, but far apart.
  const isFrames =
    sharedStep !== undefined ||
    (step !== undefined && (min(intervals) ?? 0) >= usual / 1.6) ||
    places.length <= 3;

  if (
    step !== undefined &&
    (intervals.every((interval) => interval < 1.5 * step) || (absentIsGap && isFrames))
  ) {
    const framed = values.flatMap((value, at) => [...gaps((intervals[at - 1] ?? 0) / step - 1), value]);
    return { values: padded(framed, step), isInterpolated: false };
  }

  const finest =
    step ?? Math.max(min(intervals) ?? usual, usual / (places.length < fewestPointsForGaps ? 4 : 1));
  const count = Math.min(Math.round((last - first) / finest), mostGrowth * places.length) + 1;
  const widest = absentIsGap && places.length >= fewestPointsForGaps ? gapIntervals * usual : Infinity;
  const evenStep = (last - first) / (count - 1);
  const even = range(count).map((point) => {
    const place = first + point * evenStep;
    const before = Math.min(Math.max(bisectRight(places, place) - 1, 0), intervals.length - 1);
    const share = (place - places[before]) / intervals[before];
    const nearest = before + Math.round(share);
    const isBridged = intervals[before] <= widest && !Number.isNaN(values[before] + values[before + 1]);
    if (isBridged) return values[before] + share * (values[before + 1] - values[before]);
    return Math.abs(place - places[nearest]) <= evenStep / 2 ? values[nearest] : NaN;
  });
  return {
    values: padded(
      even.map((value) => Number(value.toPrecision(7))),
      evenStep,
    ),
    isInterpolated: true,
  };

  function padded(list: number[], spacing: number): number[] {
    const [before, after] = [first - (extent?.[0] ?? first), (extent?.[1] ?? last) - last].map((length) =>
      gaps(Math.min(length / spacing, mostGrowth * list.length)),
    );
    return [...before, ...list, ...after];
  }
}

function gaps(count: number): number[] {
  return Array<number>(Math.max(0, Math.round(count))).fill(NaN);
}
