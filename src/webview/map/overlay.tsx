import { computed, signal } from '@preact/signals';
import { extent } from 'd3-array';
import { raggedRow } from '../../numeric/ragged';
import { coloring, marks } from '../state/coloring';
import { column, contours, rowName } from '../state/corpus';
import { labels } from '../state/labels';
import { focus } from '../state/targets';
import { LabelChip } from '../ui/label-chip';
import { outline, pointerAt } from './gestures';
import { traceGlyph } from '../../corpus/maps/glyphs';
import { extents, glyphSize } from './glyphs';
import { rowsAt, type Point } from './picking';
import { layout, screenPoint, transform, viewport } from './view';

/** Set while the map's model can say which contour, in semitones, belongs at a place. */
export const contourAtPlace = signal<((x: number, y: number) => Float32Array | undefined) | undefined>(
  undefined,
);

const hovered = computed(() => pointerAt.value && rowsAt(pointerAt.value).at(0));

/** What changes with the pointer and the focus. It lies over the canvas, which then need not be painted again. */
export function Overlay() {
  const spot = pointerAt.value;
  return (
    <>
      <svg class="map-overlay" aria-hidden="true">
        {hovered.value !== undefined && <RowGlyph row={hovered.value} kind="hovered" />}
        {focus.value !== undefined && <RowGlyph row={focus.value} kind="focused" />}
        {spot && hovered.value === undefined && <DecodedGlyph spot={spot} />}
        {outline.value.length > 1 && <polygon class="outline" points={outline.value.join(' ')} />}
      </svg>
      {spot && hovered.value !== undefined && <Tooltip row={hovered.value} spot={spot} />}
    </>
  );
}

function glyphPath(values: Float32Array, middle: number): string {
  let path = '';
  traceGlyph(values, middle, glyphSize.value, (x0, y0, x1, y1) => (path += `M${x0},${y0}L${x1},${y1}`));
  return path;
}

function RowGlyph({ row, kind }: { row: number; kind: 'hovered' | 'focused' }) {
  const [x, y] = screenPoint(row);
  if (Number.isNaN(x + y)) return null;
  const path = glyphPath(raggedRow(contours.value, row), extents.value.middles[row]);
  const mark = Object.values(marks.value)
    .find((colors) => colors.has(row))
    ?.get(row);
  return (
    <g class={kind} transform={`translate(${x},${y})`}>
      {kind === 'focused' && <circle r={0.62 * glyphSize.value.width + 6} />}
      {mark && <path class="mark" d={path} stroke={mark} />}
      <path class="clearing" d={path} />
      <path class="ink" d={path} stroke={coloring.value.colorOf(row)} />
    </g>
  );
}

function DecodedGlyph({ spot }: { spot: Point }) {
  const values =
    layout.value && contourAtPlace.value?.(...layout.value.unproject(...transform.value.invert(spot)));
  if (!values) return null;
  const [low = 0, high = 0] = extent(values);
  return (
    <path class="decoded" transform={`translate(${spot.join()})`} d={glyphPath(values, (low + high) / 2)} />
  );
}

function Tooltip({ row, spot: [x, y] }: { row: number; spot: Point }) {
  const { width, height } = viewport.value;
  const gap = 16;
  const style = {
    ...(x < width / 2 ? { left: x + gap } : { right: width - x + gap }),
    ...(y < height / 2 ? { top: y + gap } : { bottom: height - y + gap }),
  };
  return (
    <div class="tooltip" role="tooltip" style={style}>
      <strong>{rowName(row)}</strong>
      {column('info')[row] && <span>{column('info')[row]}</span>}
      <LabelChip label={labels.value[row]} />
    </div>
  );
}
