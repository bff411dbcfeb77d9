import type { ZoomTransform } from 'd3-zoom';
import { raggedLength, raggedRow, type Ragged } from '../../numeric/ragged';
import type { Capsules } from './capsules';
import type { Size } from '../../corpus/maps/layout';
import { traceGlyph, type GlyphSize } from '../../corpus/maps/glyphs';
import { mixColors } from './packed-color';

/** All that decides a picture of the map. */
export interface Scene {
  viewport: Size;
  pixelRatio: number;
  transform: ZoomTransform;
  points: Float32Array;
  contours: Ragged;
  middles: Float32Array;
  glyphSize: GlyphSize;
  order: Uint32Array;
  colors: Uint32Array;
  prominence: Uint8Array;
  /** A colour to draw around a row. */
  marks: ReadonlyMap<number, number>;
  background: number;
  lineRadius: number;
  lengthHalos: boolean;
}

/** With more rows in view, contours would be a solid mass: every row is then a dot, and a spaced sample is drawn in full. */
const mostContours = 3000;
const dotRadius = 1.2;
const dotCellPixels = 2;
const markPixels = 3;
/** Of 256. */
const dotInk = 120;
const haloInk = 44;
const markInk = 150;

export function composeScene(scene: Scene, capsules: Capsules): void {
  capsules.count = 0;
  const inView = rowsInView(scene);
  const isDense = inView.length > mostContours;
  if (isDense) addDots(scene, onePerCell(scene, inView, dotCellPixels), capsules);
  const inFull = isDense ? onePerCell(scene, inView, 1.15 * scene.glyphSize.width) : inView;
  if (scene.lengthHalos) addHalos(scene, inFull, capsules);

  const marked =
    scene.marks.size > 0
      ? inView.filter((row) => scene.marks.has(row) && scene.prominence[row] > 0).slice(-mostContours)
      : [];
  for (const row of inFull) addContour(scene, row, scene.lineRadius, scene.colors[row], capsules);
  for (const row of marked) {
    const mark = mixColors(scene.background, scene.marks.get(row) ?? 0, markInk);
    addContour(scene, row, scene.lineRadius + markPixels, mark, capsules);
    addContour(scene, row, scene.lineRadius + 1.2, scene.background, capsules);
    addContour(scene, row, scene.lineRadius + 0.3, scene.colors[row], capsules);
  }
}

/** From back to front. */
function rowsInView({ order, points, prominence, transform, viewport, glyphSize }: Scene): Uint32Array {
  const [left, top] = transform.invert([-glyphSize.width, -glyphSize.width]);
  const [right, bottom] = transform.invert([
    viewport.width + glyphSize.width,
    viewport.height + glyphSize.width,
  ]);
  const rows = new Uint32Array(order.length);
  let count = 0;
  for (let level = 0; level <= 2; level++) {
    if (!prominence.includes(level)) continue;
    for (let index = 0; index < order.length; index++) {
      const row = order[index];
      const x = points[2 * row];
      const y = points[2 * row + 1];
      if (x >= left && x <= right && y >= top && y <= bottom && prominence[row] === level)
        rows[count++] = row;
    }
  }
  return rows.subarray(0, count);
}

/** The front row of each cell. The grid is fixed to the map and changes in steps, so the choice holds still under pan and zoom. */
function onePerCell(
  { points, transform, viewport, glyphSize }: Scene,
  rows: Uint32Array,
  cellPixels: number,
): Uint32Array {
  const perUnit = 2 ** (Math.floor(2 * Math.log2(transform.k / cellPixels)) / 2);
  const [left, top] = transform
    .invert([-glyphSize.width, -glyphSize.width])
    .map((edge) => Math.floor(edge * perUnit));
  const [across, down] = [viewport.width, viewport.height].map(
    (side) => Math.ceil((side + 2 * glyphSize.width) / cellPixels) + 2,
  );
  const taken = new Uint8Array(across * down);
  const chosen = new Uint32Array(rows.length);
  let first = rows.length;
  for (let index = rows.length - 1; index >= 0; index--) {
    const row = rows[index];
    const cell =
      (Math.floor(points[2 * row + 1] * perUnit) - top) * across +
      Math.floor(points[2 * row] * perUnit) -
      left;
    if (taken[cell] === 0) chosen[--first] = row;
    taken[cell] = 1;
  }
  return chosen.subarray(first);
}

function addDots(scene: Scene, rows: Uint32Array, capsules: Capsules): void {
  for (const row of rows) addDisc(scene, row, dotRadius, dotInk, capsules);
}

/** A halo's area is in proportion to the number of values in the contour. */
function addHalos(scene: Scene, rows: Uint32Array, capsules: Capsules): void {
  const meanLength = scene.contours.values.length / scene.order.length;
  for (const row of rows) {
    const relativeLength = Math.min(6, raggedLength(scene.contours, row) / meanLength);
    addDisc(scene, row, 0.4 * scene.glyphSize.width * Math.sqrt(relativeLength), haloInk, capsules);
  }
}

function addDisc(
  { points, transform, pixelRatio, colors, background }: Scene,
  row: number,
  radius: number,
  ink: number,
  capsules: Capsules,
): void {
  const x = pixelRatio * transform.applyX(points[2 * row]);
  const y = pixelRatio * transform.applyY(points[2 * row + 1]);
  capsules.add(x, y, x, y, pixelRatio * radius, mixColors(background, colors[row], ink));
}

function addContour(scene: Scene, row: number, radius: number, color: number, capsules: Capsules): void {
  const { points, transform, pixelRatio: ratio } = scene;
  const x = transform.applyX(points[2 * row]);
  const y = transform.applyY(points[2 * row + 1]);
  // A map made from other columns can hold a row that has no contour.
  if (Number.isNaN(scene.middles[row])) return addDisc(scene, row, 2 * dotRadius, 256, capsules);
  traceGlyph(raggedRow(scene.contours, row), scene.middles[row], scene.glyphSize, (x0, y0, x1, y1) =>
    capsules.add(
      ratio * (x + x0),
      ratio * (y + y0),
      ratio * (x + x1),
      ratio * (y + y1),
      ratio * radius,
      color,
    ),
  );
}
