import { quantileSorted } from 'd3-array';
import type { Positions } from './files';

export interface Size {
  width: number;
  height: number;
}

/** A map fitted to the view: pixels before any zoom, with y downwards. */
export interface Layout {
  /** x and y for each row; NaN for a row that has no place. */
  points: Float32Array;
  /** About how far apart rows would be if they were spread evenly. */
  spacing: number;
  /** From pixels back to the map's own coordinates. */
  unproject(x: number, y: number): [number, number];
}

const marginPixels = 36;
const sampledPlaces = 4000;
/** A row further out than this many widths of the bulk is drawn at that distance, or it would squeeze the rest to a dot. */
const furthestOutlier = 0.75;

export function fitLayout(positions: Positions, { width, height }: Size): Layout {
  const [[left, right], [bottom, top]] = extents(positions);
  const room = [width, height].map((side) => Math.max(side / 2, side - 2 * marginPixels));
  const fitted = Math.min(room[0] / (right - left), room[1] / (top - bottom));
  const scale = Number.isFinite(fitted) ? fitted : 1;
  const [centreX, centreY] = [(left + right) / 2, (bottom + top) / 2];

  const points = new Float32Array(positions.length);
  let placed = 0;
  for (let at = 0; at < positions.length; at += 2) {
    points[at] = width / 2 + scale * (Math.min(right, Math.max(left, positions[at])) - centreX);
    points[at + 1] = height / 2 - scale * (Math.min(top, Math.max(bottom, positions[at + 1])) - centreY);
    if (Number.isNaN(points[at] + points[at + 1])) points[at] = points[at + 1] = NaN;
    else placed++;
  }
  const area =
    Math.max(scale * (right - left), marginPixels) * Math.max(scale * (top - bottom), marginPixels);
  return {
    points,
    spacing: Math.sqrt(area / Math.max(1, placed)),
    unproject: (x, y) => [centreX + (x - width / 2) / scale, centreY - (y - height / 2) / scale],
  };
}

function extents(positions: Positions): [number, number][] {
  const stride = Math.ceil(positions.length / 2 / sampledPlaces);
  const axes = [0, 1].map((axis) => {
    const sample: number[] = [];
    let [min, max] = [Infinity, -Infinity];
    for (let row = 0; 2 * row < positions.length; row++) {
      const value = positions[2 * row + axis];
      if (value < min) min = value;
      if (value > max) max = value;
      if (row % stride === 0 && !Number.isNaN(value)) sample.push(value);
    }
    sample.sort((a, b) => a - b);
    return { min, max, low: quantileSorted(sample, 0.03) ?? min, high: quantileSorted(sample, 0.97) ?? max };
  });
  const allowance = furthestOutlier * Math.max(...axes.map(({ low, high }) => high - low)) || Infinity;
  return axes.map(({ min, max, low, high }) => [
    Math.max(min, low - allowance),
    Math.min(max, high + allowance),
  ]);
}
