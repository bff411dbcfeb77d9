import { computed } from '@preact/signals';
import { polygonContains } from 'd3-polygon';
import Flatbush from 'flatbush';
import { raggedRow } from '../../numeric/ragged';
import { contours } from '../state/corpus';
import { passes } from '../state/filter';
import { traceGlyph } from '../../corpus/maps/glyphs';
import { extents, glyphSize } from './glyphs';
import { restingPoints, transform } from './view';

export type Point = [x: number, y: number];

const reachPixels = 9;
const mostCandidates = 48;

/** Built when first needed, so a map that is still settling costs nothing. */
const spatialIndex = computed(() => {
  const points = restingPoints.value;
  const rows = [...Array(points.length / 2).keys()].filter((row) => !Number.isNaN(points[2 * row]));
  if (rows.length === 0) return undefined;
  const tree = new Flatbush(rows.length, 16, Float32Array);
  for (const row of rows) tree.add(points[2 * row], points[2 * row + 1]);
  tree.finish();
  return { tree, rows };
});

function isPickable(row: number): boolean {
  return passes.value?.[row] !== 0;
}

/** The rows whose places are nearest to a point of the screen, within so many pixels. */
export function rowsNear(point: Point, pixels: number, most = mostCandidates): number[] {
  if (!spatialIndex.value) return [];
  const { tree, rows } = spatialIndex.value;
  const [x, y] = transform.value.invert(point);
  return tree
    .neighbors(x, y, most, pixels / transform.value.k, (index) => isPickable(rows[index]))
    .map((index) => rows[index]);
}

/** The rows whose contours pass under a point of the screen, nearest first. */
export function rowsAt(point: Point): number[] {
  const { width, pixelsPerSemitone } = glyphSize.value;
  const glyphReach = Math.max(width, pixelsPerSemitone * extents.value.usualRange) + reachPixels;
  return rowsNear(point, glyphReach)
    .map((row) => ({ row, distance: distanceToGlyph(row, point) }))
    .filter(({ distance }) => distance <= reachPixels)
    .sort((a, b) => a.distance - b.distance)
    .map(({ row }) => row);
}

/** The rows whose places lie inside an outline on the screen. */
export function rowsInside(outline: readonly Point[]): number[] {
  if (!spatialIndex.value) return [];
  const { tree, rows } = spatialIndex.value;
  const points = restingPoints.value;
  const polygon = outline.map((point) => transform.value.invert(point));
  const [xs, ys] = [0, 1].map((axis) => polygon.map((point) => point[axis]));
  return tree
    .search(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys))
    .map((index) => rows[index])
    .filter((row) => isPickable(row) && polygonContains(polygon, [points[2 * row], points[2 * row + 1]]))
    .sort((a, b) => a - b);
}

/** To its line or, counted a little further, to its place, which a hollow contour does not pass through. */
function distanceToGlyph(row: number, [screenX, screenY]: Point): number {
  const x = screenX - transform.value.applyX(restingPoints.value[2 * row]);
  const y = screenY - transform.value.applyY(restingPoints.value[2 * row + 1]);
  let nearest = Math.hypot(x, y) + 1;
  traceGlyph(
    raggedRow(contours.value, row),
    extents.value.middles[row],
    glyphSize.value,
    (x0, y0, x1, y1) => {
      const [runX, runY] = [x1 - x0, y1 - y0];
      const along = Math.min(
        1,
        Math.max(0, ((x - x0) * runX + (y - y0) * runY) / (runX ** 2 + runY ** 2) || 0),
      );
      nearest = Math.min(nearest, Math.hypot(x - x0 - along * runX, y - y0 - along * runY));
    },
  );
  return nearest;
}
