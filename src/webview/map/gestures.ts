import { effect, signal, untracked } from '@preact/signals';
import { pointer, select as selectElement } from 'd3-selection';
import { zoom, zoomIdentity, type D3ZoomEvent } from 'd3-zoom';
import { addToSelection, goTo, removeFromSelection, select, toggleSelected } from '../state/selection';
import { focus } from '../state/targets';
import { rowsAt, rowsInside, type Point } from './picking';
import { isInSight, restingPoints, transform, viewport } from './view';

export type Tool = 'pan' | 'lasso' | 'box';

const clickPixels = 4;
const edgePixels = 30;

export const tool = signal<Tool>('pan');
/** Where the pointer rests on the map. */
export const pointerAt = signal<Point | undefined>(undefined);
/** The lasso or box that is being drawn. */
export const outline = signal<readonly Point[]>([]);

const zoomBehaviour = zoom<HTMLElement, unknown>()
  .scaleExtent([0.5, 2000])
  .clickDistance(clickPixels)
  .filter(
    (event: MouseEvent) =>
      event.type === 'wheel' || (event.type !== 'dblclick' && event.button === 0 && !outlineShape(event)),
  )
  .on('zoom', (event: D3ZoomEvent<HTMLElement, unknown>) => {
    pointerAt.value = undefined;
    transform.value = event.transform;
  });

let surface: HTMLElement | undefined;

export function zoomBy(factor: number): void {
  const row = focus.peek();
  const place: Point =
    row === undefined ? [NaN, NaN] : [restingPoints.peek()[2 * row], restingPoints.peek()[2 * row + 1]];
  const anchor = Number.isNaN(place[0]) ? undefined : transform.peek().apply(place);
  if (surface) zoomBehaviour.scaleBy(selectElement(surface), factor, anchor);
}

export function zoomToFit(): void {
  if (surface) zoomBehaviour.transform(selectElement(surface), zoomIdentity);
}

export function attachGestures(element: HTMLElement): () => void {
  surface = element;
  zoomBehaviour.transform(selectElement(element).call(zoomBehaviour), transform.peek());
  let drewOutline = false;

  element.onpointerdown = (event) => {
    element.focus({ preventScroll: true });
    drewOutline = false;
    if (event.button !== 0 || !outlineShape(event)) return;
    element.setPointerCapture(event.pointerId);
    outline.value = [pointer(event, element)];
  };
  element.onpointermove = (event) => {
    const point = pointer(event, element);
    const [start] = outline.value;
    pointerAt.value = event.buttons === 0 ? point : undefined;
    if (!start) return;
    drewOutline ||= Math.hypot(point[0] - start[0], point[1] - start[1]) > clickPixels;
    outline.value =
      outlineShape(event) === 'box'
        ? [start, [point[0], start[1]], point, [start[0], point[1]]]
        : [...outline.value, point];
  };
  element.onpointerup = (event) => {
    if (drewOutline) {
      const rows = rowsInside(outline.value);
      if (event.altKey) removeFromSelection(rows);
      else if (event.shiftKey || event.ctrlKey || event.metaKey) addToSelection(rows, isInSight);
      else select(rows);
    }
    outline.value = [];
  };
  element.onpointerleave = () => (pointerAt.value = undefined);
  element.onclick = (event) => drewOutline || pick(pointer(event, element), event);
  return effect(() => {
    const row = focus.value;
    if (row !== undefined) untracked(() => reveal(element, row));
  });
}

function outlineShape({ shiftKey, altKey, ctrlKey, metaKey }: MouseEvent): Tool | undefined {
  if (tool.value !== 'pan') return tool.value;
  return ctrlKey || metaKey ? 'box' : shiftKey || altKey ? 'lasso' : undefined;
}

let lastClick: Point | undefined;

/** Clicking again on the same spot goes down through the contours that lie there. */
function pick(point: Point, { shiftKey, ctrlKey, metaKey, altKey }: MouseEvent): void {
  const isRepeat =
    lastClick !== undefined && Math.hypot(point[0] - lastClick[0], point[1] - lastClick[1]) < 2;
  lastClick = point;
  const rows = rowsAt(point);
  const row = rows.at(isRepeat ? (rows.indexOf(focus.value ?? -1) + 1) % rows.length : 0);
  const hasModifier = shiftKey || ctrlKey || metaKey || altKey;
  if (row === undefined) return hasModifier ? undefined : select([]);
  if (altKey) removeFromSelection([rows[0]]);
  else if (hasModifier) toggleSelected(rows[0]);
  else goTo(row);
}

function reveal(element: HTMLElement, row: number): void {
  const place: Point = [restingPoints.value[2 * row], restingPoints.value[2 * row + 1]];
  const [x, y] = transform.value.apply(place);
  const { width, height } = viewport.value;
  const isOutside = Math.min(x, y, width - x, height - y) < (pointerAt.value ? 0 : edgePixels);
  if (isOutside) zoomBehaviour.translateTo(selectElement(element), ...place);
}
