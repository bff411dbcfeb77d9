import { signal, useSignal } from '@preact/signals';
import type { TargetedKeyboardEvent, TargetedPointerEvent } from 'preact';
import { clamp } from '../../numeric/scalar';
import { preference } from '../state/preferences';

type Edge = 'left' | 'right' | 'top';

const smallestPixels = 140;
const pixelsPerKey = 24;
const keysToGrow: Record<Edge, [shrink: string, grow: string]> = {
  left: ['ArrowRight', 'ArrowLeft'],
  right: ['ArrowLeft', 'ArrowRight'],
  top: ['ArrowDown', 'ArrowUp'],
};

const stored = preference<Record<string, number | undefined>>('panelSizes', {});
/** Kept apart until the drag ends, so that each move is not sent to the host. */
const dragged = signal<{ name: string; pixels: number } | undefined>(undefined);

/** A CSS length, or undefined until the user has resized it. */
export function sizeOf(name: string): string | undefined {
  const pixels = dragged.value?.name === name ? dragged.value.pixels : stored.value[name];
  return pixels === undefined ? undefined : `${pixels}px`;
}

/** Resizes its parent, by drag or arrow keys. A double click restores the usual size. */
export function Sash({ name, edge }: { name: string; edge: Edge }) {
  const pixels = useSignal(0);
  const store = (size?: number): void => void (stored.value = { ...stored.value, [name]: size });
  const bounded = (size: number): number =>
    (pixels.value = Math.round(
      clamp(size, smallestPixels, edge === 'top' ? 0.85 * innerHeight : 0.45 * innerWidth),
    ));
  const boxOf = (sash: Element): DOMRect => (sash.parentElement ?? sash).getBoundingClientRect();
  const measure = (sash: Element): number => boxOf(sash)[edge === 'top' ? 'height' : 'width'];

  function drag({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<Element>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, right, bottom } = boxOf(currentTarget);
    const size = { left: right - clientX, right: clientX - left, top: bottom - clientY }[edge];
    dragged.value = { name, pixels: bounded(size) };
  }

  function drop(): void {
    if (dragged.value) store(dragged.value.pixels);
    dragged.value = undefined;
  }

  function step(event: TargetedKeyboardEvent<Element>): void {
    const direction = keysToGrow[edge].indexOf(event.key);
    if (direction < 0) return;
    event.stopPropagation();
    store(bounded(measure(event.currentTarget) + (direction ? pixelsPerKey : -pixelsPerKey)));
  }

  return (
    <div
      class={`sash ${edge}`}
      role="separator"
      tabIndex={0}
      aria-label={`Size of ${name}`}
      aria-orientation={edge === 'top' ? 'horizontal' : 'vertical'}
      aria-valuenow={pixels.value}
      aria-valuemax={Math.max(innerWidth, innerHeight)}
      onFocus={({ currentTarget }) => bounded(measure(currentTarget))}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      // The keyboard stays where it was.
      onMouseDown={(event) => event.preventDefault()}
      onPointerMove={drag}
      onLostPointerCapture={drop}
      onDblClick={() => store()}
      onKeyDown={step}
    />
  );
}
