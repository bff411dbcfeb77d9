import { rowCount } from '../state/corpus';
import type { RowTest } from '../state/store';
import { restingPoints, transform, viewport } from './view';

/** To a row or, if that has no place, to the middle of the view. One pass takes under a millisecond at 100,000 rows. */
export function nearestRow(from: number | undefined, qualifies: RowTest): number | undefined {
  const points = restingPoints.peek();
  if (points.length === 0) return nextInTable(from ?? -1, qualifies);
  const at = 2 * (from ?? NaN);
  const middle = transform.peek().invert([viewport.peek().width / 2, viewport.peek().height / 2]);
  const [x, y] = Number.isFinite(points[at]) ? [points[at], points[at + 1]] : middle;
  let nearest: number | undefined;
  let least = Infinity;
  for (let row = 0; 2 * row < points.length; row++) {
    const offX = points[2 * row] - x;
    const offY = points[2 * row + 1] - y;
    const squared = offX * offX + offY * offY;
    if (squared < least && qualifies(row, offX, offY)) [nearest, least] = [row, squared];
  }
  return nearest;
}

/** With no map, rows lie one under the other: the first below that qualifies, or else the nearest above. */
function nextInTable(from: number, qualifies: RowTest): number | undefined {
  for (let row = from + 1; row < rowCount.peek(); row++) if (qualifies(row, 0, row - from)) return row;
  for (let row = from - 1; row >= 0; row--) if (qualifies(row, 0, row - from)) return row;
  return undefined;
}
