import { ticks } from 'd3-array';
import { InputError } from '../../../base/errors';
import type { Output } from '../../../base/outputs';
import { contourColumnNames } from '../../../corpus/table/corpus';
import { contourExtents, glyphSizeFor, traceGlyph, type GlyphSize } from '../../../corpus/maps/glyphs';
import { fitLayout } from '../../../corpus/maps/layout';
import { placedRows } from '../../../corpus/maps/places';
import { raggedFrom, raggedRow } from '../../../numeric/ragged';
import { groupsOf, hasSemitones, noteLeftOut, type LabelGroup, type Subject } from '../subject';
import { drawLegend, drawRamp } from './legend';
import { figureOutput } from './output';
import { element, ink, lineHeight, pageWidth, stroke, text } from './svg';

const mapHeight = 400;
/** The map is laid out as the editor would in a view of this many pixels, and then scaled to the page. */
const pixelsPerPoint = 2;
const view = { width: pixelsPerPoint * pageWidth, height: pixelsPerPoint * mapHeight };
/** Keeps the outermost contours clear of the frame. */
const paddingPixels = 16;
/** With more rows, contours would be a solid mass: every row is then a dot, and a spaced sample is drawn in full. */
const mostContours = 3000;
const dotPixels = 2.4;
const linePixels = 1.6;
const longestScaleBar = 28;
const frameColor = '#b0b0b0';

export async function exportMapFigure(subject: Subject): Promise<Output[]> {
  const { map, out, coloring } = subject.request;
  if (!map) throw new InputError('A figure needs a map. Make one first.');
  const placed = new Set(placedRows(map.positions).filter(subject.includes));
  if (placed.size === 0) throw new InputError(`The map "${map.name}" has none of these rows.`);
  noteLeftOut(subject, placed.size, 'no place on the map');

  const groups = groupsOf(subject, (row) => placed.has(row));
  const { marks, glyph } = drawRows(subject, map.positions, groups);
  const listed = coloring
    ? groupsOf({ groups: coloring.categories ?? [] }, (row) => placed.has(row))
    : groups;
  const legend = coloring?.scale
    ? drawRamp(coloring.scale, mapHeight + 2)
    : drawLegend(listed, mapHeight + 2);
  const parts = [
    element(
      'svg',
      {
        width: pageWidth,
        height: mapHeight,
        viewBox: `${-paddingPixels} ${-paddingPixels} ${view.width} ${view.height}`,
      },
      marks,
    ),
    element('rect', {
      x: 0.5,
      y: 0.5,
      width: pageWidth - 1,
      height: mapHeight - 1,
      fill: 'none',
      stroke: frameColor,
      'stroke-width': 0.5,
    }),
    text(coloring ? `${map.name}, coloured by ${coloring.title}` : map.name, 8, lineHeight + 2),
    ...(glyph && hasSemitones(subject) ? drawScaleBar(glyph.pixelsPerSemitone / pixelsPerPoint) : []),
    ...legend.parts,
  ];
  return [
    await figureOutput(out, {
      title: `The ${map.name} map of ${placed.size} rows`,
      height: legend.bottom,
      parts,
    }),
  ];
}

/** A map made from other columns can hold rows with no contour, which are dots. */
function drawRows(
  { corpus, labels, request }: Subject,
  positions: Float32Array,
  groups: LabelGroup[],
): { marks: string[]; glyph?: GlyphSize } {
  const hasContours = corpus.table.find(...contourColumnNames) >= 0;
  const semitones = hasContours ? corpus.contours.semitones : raggedFrom(labels.map(() => []));
  const { middles, usualRange } = contourExtents(semitones);
  const { points, spacing } = fitLayout(positions, {
    width: view.width - 2 * paddingPixels,
    height: view.height - 2 * paddingPixels,
  });
  const glyph = glyphSizeFor(spacing, usualRange, request.glyphScale ?? { width: 1, height: 1 });
  const colors = new Map(
    groups.flatMap(({ color, rows }) => rows.map((row) => [row, request.coloring?.colors[row] ?? color])),
  );
  // Unlabelled rows lie behind, and no label covers another.
  const rows = [...colors.keys()].sort(
    (a, b) => Number(labels[a] !== '') - Number(labels[b] !== '') || a - b,
  );

  const dot = (row: number, radius: number): string =>
    element('circle', {
      cx: points[2 * row],
      cy: points[2 * row + 1],
      r: radius,
      fill: colors.get(row) ?? ink,
    });
  const contour = (row: number): string =>
    Number.isNaN(middles[row])
      ? dot(row, dotPixels)
      : stroke(
          glyphPath(raggedRow(semitones, row), middles[row], points.subarray(2 * row), glyph),
          colors.get(row) ?? ink,
          linePixels,
        );
  const marks =
    rows.length <= mostContours
      ? rows.map(contour)
      : [
          element(
            'g',
            { opacity: 0.35 },
            onePerCell(rows, points, dotPixels).map((row) => dot(row, dotPixels / 2)),
          ),
          ...onePerCell(rows, points, 1.15 * glyph.width).map(contour),
        ];
  return { marks, glyph: hasContours ? glyph : undefined };
}

function glyphPath(values: Float32Array, middle: number, [x, y]: Float32Array, size: GlyphSize): string {
  const place = (across: number, down: number): string =>
    `${(x + across).toFixed(1)} ${(y + down).toFixed(1)}`;
  let [path, pen] = ['', ''];
  traceGlyph(values, middle, size, (x0, y0, x1, y1) => {
    if (place(x0, y0) !== pen) path += `M${place(x0, y0)}`;
    pen = place(x1, y1);
    path += `L${pen}`;
  });
  return path;
}

/** The front row of each square of a grid, in their order. */
function onePerCell(rows: number[], points: Float32Array, cellPixels: number): number[] {
  const cellOf = (row: number): number =>
    Math.floor(points[2 * row] / cellPixels) * 1e5 + Math.floor(points[2 * row + 1] / cellPixels);
  const front = new Map(rows.map((row) => [cellOf(row), row]));
  return rows.filter((row) => front.get(cellOf(row)) === row);
}

function drawScaleBar(pointsPerSemitone: number): string[] {
  const [, semitones] = ticks(0, longestScaleBar / pointsPerSemitone, 2);
  const [x, bottom, height] = [10, mapHeight - 8, semitones * pointsPerSemitone];
  return [
    stroke(`M${x - 2} ${bottom}h4m-2 0v${-height}m-2 0h4`, ink, 0.6),
    text(`${semitones} ${semitones === 1 ? 'semitone' : 'semitones'}`, x + 5, bottom - height / 2 + 2.8),
  ];
}
