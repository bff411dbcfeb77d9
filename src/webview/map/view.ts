import { computed, effect, signal } from '@preact/signals';
import { zoomIdentity } from 'd3-zoom';
import { isMakingMap, positions } from '../state/maps';
import { fitLayout, type Size } from '../../corpus/maps/layout';
import { spreadOut, spreadRows } from './spread';

const transitionMs = 450;
const mostRowsAnimatedWhileSettling = 20_000;

/** In CSS pixels. */
export const viewport = signal<Size>({ width: 0, height: 0 });
/** From the layout's pixels to the screen's. */
export const transform = signal(zoomIdentity);

export const layout = computed(() => positions.value && fitLayout(positions.value, viewport.value));

/** Where rows come to rest. */
export const restingPoints = computed(() => {
  const points = layout.value?.points ?? new Float32Array();
  return spreadRows.value ? spreadOut(points, spreadRows.value) : points;
});

/** Where rows are now, which is on the way to `restingPoints` for a moment after the map changes. */
export const points = signal<Float32Array>(new Float32Array());

export function screenPoint(row: number): [number, number] {
  return transform.value.apply([points.value[2 * row], points.value[2 * row + 1]]);
}

export function isInSight(row: number): boolean {
  const [[x, y], { width, height }] = [screenPoint(row), viewport.value];
  return x >= 0 && y >= 0 && x <= width && y <= height;
}

export function animateBetweenMaps(): () => void {
  let lastViewport = viewport.peek();
  return effect(() => {
    const [from, to] = [points.peek(), restingPoints.value];
    const wasResized = lastViewport !== (lastViewport = viewport.value);
    const isCostly = to.length > 2 * mostRowsAnimatedWhileSettling && isMakingMap.peek();
    if (
      wasResized ||
      isCostly ||
      from.length !== to.length ||
      matchMedia('(prefers-reduced-motion)').matches
    ) {
      points.value = to;
      return;
    }
    const start = performance.now();
    let frame = requestAnimationFrame(function step() {
      const time = Math.min(1, (performance.now() - start) / transitionMs);
      points.value = time < 1 ? between(from, to, 1 - (1 - time) ** 3) : to;
      if (time < 1) frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  });
}

function between(from: Float32Array, to: Float32Array, share: number): Float32Array {
  const result = new Float32Array(to.length);
  for (let at = 0; at < to.length; at++)
    result[at] = Number.isNaN(from[at]) ? to[at] : from[at] + share * (to[at] - from[at]);
  return result;
}
