// What the times of a table with one row for each point say about where its contours start and end.
import { ascending, groups, max, median, pairs } from 'd3-array';
import type { Table } from '../../../formats/csv/table';
import { roundTo } from '../../../formats/numbers';
import type { ImportedContour } from './contour';
import { wordsOf } from './series';
import { commonStep } from './spacing';

/** No stretch of speech that is one contour has a longer silence in it. */
export const pauseSeconds = 1;

/** Each row's time in seconds, if the table's times are those of frames on a clock. */
export function clockOf(
  table: Table,
  contours: ImportedContour[],
  timeColumn: number,
): ((row: number) => number) | undefined {
  const words = wordsOf(table.columns[timeColumn] ?? 'norm').join(' ');
  if (/norm|rel|p(er)?c/.test(words)) return undefined;
  const secondsOf = (row: number): number => table.number(row, timeColumn) / (/\bms$/.test(words) ? 1000 : 1);
  const isShare = contours.every(({ rows }) => secondsOf(rows[rows.length - 1]) === 1);
  const step = median(contours.flatMap(({ rows }) => pairs(rows.map(secondsOf), (a, b) => b - a))) ?? NaN;
  return step > 0 && step <= 0.25 && !isShare ? secondsOf : undefined;
}

export function splitAtPauses(
  { rows, places, values }: ImportedContour,
  secondsOf: (row: number) => number,
): ImportedContour[] {
  const starts = [...rows.keys()].filter(
    (at) => at === 0 || secondsOf(rows[at]) - secondsOf(rows[at - 1]) >= pauseSeconds,
  );
  return pairs([...starts, rows.length], (first, end) => ({
    rows: rows.slice(first, end),
    places: places.slice(first, end),
    values: values.slice(first, end),
  }));
}

/** Several contours that follow one another in a recording need `start` and `end` as their key. */
export function giveStretches(
  table: Table,
  contours: ImportedContour[],
  fileColumn: number,
  secondsOf: (row: number) => number,
): void {
  const stretchOf = ({ rows }: ImportedContour) => ({
    startSeconds: roundTo(secondsOf(rows[0]), 6),
    endSeconds: roundTo(secondsOf(rows[rows.length - 1]), 6),
  });
  const byFile = groups(contours, ({ rows }) => table.cell(rows[0], fileColumn).trim());
  const follow = byFile.every(([, own]) =>
    pairs(own.map(stretchOf).sort((a, b) => a.startSeconds - b.startSeconds)).every(
      ([a, b]) => a.endSeconds <= b.startSeconds,
    ),
  );
  if (!follow || byFile.length === contours.length) return;
  for (const contour of contours) contour.stretch = stretchOf(contour);
}

/** Where all contours were measured at the same points, one that lacks the first or the last has a gap there. */
export function giveSharedExtent(contours: ImportedContour[], isOnClock: boolean): boolean {
  const scale = [...new Set(contours.flatMap(({ places }) => places))].sort(ascending);
  const [first, last] = [scale[0], scale[scale.length - 1]];
  const reaching = contours.filter(({ places }) => places[0] === first && places.at(-1) === last);
  const longest = max(contours, ({ places }) => places.length) ?? 0;
  if (scale.length > 1.25 * longest || reaching.length < contours.length / 2 || contours.length < 2)
    return false;
  // On a clock, a contour that alone spans the rest is just the longest.
  if (isOnClock && reaching.length < 2) return false;
  const step = commonStep(scale);
  for (const contour of contours) Object.assign(contour, { extent: [first, last], step });
  return true;
}

/** A row's points are taken to span its `start` to `end`, so voiceless edges are gaps too. */
export function giveOwnExtent(
  table: Table,
  contour: ImportedContour,
  times: number[],
  secondsOf: (row: number) => number,
): void {
  const { rows, places } = contour;
  const [start, end] = times.map((column) => table.number(rows[0], column));
  const [first, last] = [secondsOf(rows[0]), secondsOf(rows[rows.length - 1])];
  if (!(start <= first && first < last && last <= end)) return;
  const placesPerSecond = (places[places.length - 1] - places[0]) / (last - first);
  const step = median(pairs(places, (a, b) => b - a)) ?? 1;
  // Frames are centred, and so lie up to a step inside the stretch even where it is voiced throughout.
  const beyond = (seconds: number): number =>
    seconds * placesPerSecond > 1.5 * step ? seconds * placesPerSecond : 0;
  contour.extent = [places[0] - beyond(first - start), places[places.length - 1] + beyond(end - last)];
}
