import { batch, computed, effect, untracked } from '@preact/signals';
import { defaultLabelColumn } from '../../../corpus/labels/labels';
import { restingPoints, transform, viewport } from '../../map/view';
import { playRow, prefetchRows, stop, playing } from '../../sound/player';
import { column, editCells, generation } from '../../state/corpus';
import { passes } from '../../state/filter';
import { labelColumn, labels, setLabel } from '../../state/labels';
import { announce, inform } from '../../state/notices';
import { settings } from '../../state/preferences';
import { proposalFor } from '../../state/proposals';
import { closeQueue, decide, isAtQueueRow, moveQueueTo, queue, queueIndex } from '../../state/queue';
import { focus, goBack, goTo, removeFromSelection, select, selection, targets } from '../../state/selection';
import { counted } from '../../ui/format';

/** Rows that were passed over or marked unsure. They come round again only when all others are labelled. */
const skipped = new Set<number>();

export function unsureColumn(): string {
  return labelColumn.value === defaultLabelColumn ? 'unsure' : `unsure_${labelColumn.value}`;
}

/** Labels what is selected. A row that was unlabelled, or is in a queue, then gives way to the next. */
export function applyLabel(label: string): void {
  const rows = targets.value;
  if (rows.length === 0) return inform('Select a contour first, or press N for the nearest unlabelled one.');
  const wasUnlabelled = labels.value[rows[0]] === '';
  const done = label === '' ? 'Cleared' : `Labelled ${label}`;
  batch(() => {
    setLabel(rows, label);
    if (rows.length > 1) announce(`${done}: ${counted(rows.length, 'contour')}.`);
    else if (
      label !== '' &&
      settings.value.advanceAfterLabelling &&
      (isAtQueueRow.value || (wasUnlabelled && !queue.value))
    )
      moveOn(`${done}.`);
    else announce(`${done}.`);
  });
}

export function skip(): void {
  if (selection.value.length > 0) return stepInSelection(1);
  if (focus.value !== undefined) skipped.add(focus.value);
  moveOn('');
}

export function back(): void {
  if (selection.value.length > 0) stepInSelection(-1);
  else if (queue.value) moveQueueTo(queueIndex.value - Number(isAtQueueRow.value));
  else goBack();
}

export function accept(): void {
  const proposal =
    focus.value === undefined || selection.value.length > 0 ? undefined : proposalFor(focus.value);
  if (queue.value?.accept) decide('accept');
  else if (proposal) applyLabel(proposal.label);
}

/** In a selection, takes the row that is heard out of it. */
export function reject(): void {
  const row = focus.value;
  if (selection.value.length === 0 || row === undefined) return decide('reject');
  stepInSelection(1);
  removeFromSelection([row]);
}

export function toggleUnsure(): void {
  const marks = column(unsureColumn());
  const value = targets.value.every((row) => marks[row] !== '') ? '' : 'yes';
  editCells(
    'Mark unsure',
    targets.value.map((row) => ({ row, column: unsureColumn(), value })),
  );
  announce(value ? 'Marked unsure.' : 'No longer unsure.');
}

export function replay(): void {
  if (focus.value !== undefined) void playRow(focus.value);
}

/** Plays the selection from the focus on, until another sound or a key interrupts. */
export async function listenThrough(): Promise<void> {
  if (playing.value) return stop();
  const rows = selection.value;
  for (const row of rows.slice(Math.max(0, rows.indexOf(focus.value ?? -1)))) {
    focus.value = row;
    if (!(await playRow(row)) || selection.value !== rows) return;
  }
}

/** One step outwards with each press. */
export function escape(): void {
  stop();
  if (selection.value.length === 0 && queue.value) closeQueue();
  else select([]);
}

/** Moves to the nearest contour that lies within 45° of a direction on the screen. */
export function moveTowards(directionX: number, directionY: number): void {
  const from = focus.value;
  const row = nearestRow((candidate, offX, offY) => {
    const along = offX * directionX + offY * directionY;
    return (
      from === undefined ||
      (candidate !== from && along > 0 && along >= Math.abs(offX * directionY - offY * directionX))
    );
  });
  if (row !== undefined) goTo(row);
}

/** Fetching any one row then wakes the decoder, so that the first click is as quick as the rest. */
const isPlaced = computed(() => restingPoints.value.length > 0);

export function startFlow(): void {
  effect(() => void (generation.value && labelColumn.value && skipped.clear()));
  effect(() => {
    if (focus.value === undefined) return void (isPlaced.value && prefetchRows([0]));
    const timer = setTimeout(() =>
      untracked(() => queue.value ?? prefetchRows([nextUnlabelled() ?? []].flat())),
    );
    return () => clearTimeout(timer);
  });
}

function moveOn(preface: string): void {
  if (queue.value) return moveQueueTo(queueIndex.value + 1, preface);
  if (nextUnlabelled() === undefined) skipped.clear();
  const row = nextUnlabelled();
  if (row !== undefined) return goTo(row, { preface });
  announce(preface);
  inform(
    passes.value
      ? 'No other contour that passes the filters is unlabelled.'
      : 'No other contour on this map is unlabelled.',
  );
}

function stepInSelection(step: number): void {
  const rows = selection.value;
  const index = focus.value === undefined ? (step > 0 ? -1 : 0) : rows.indexOf(focus.value);
  goTo(rows[(index + step + rows.length) % rows.length]);
}

function nextUnlabelled(): number | undefined {
  const [cells, current] = [labels.value, focus.value];
  return nearestRow((row) => cells[row] === '' && row !== current && !skipped.has(row));
}

/** To the focus or, if that has no place, to the middle of the view. One pass takes under a millisecond at 100,000 rows. */
function nearestRow(qualifies: (row: number, offX: number, offY: number) => boolean): number | undefined {
  const [points, passing] = [restingPoints.value, passes.value];
  const at = 2 * (focus.value ?? NaN);
  const middle = transform.value.invert([viewport.value.width / 2, viewport.value.height / 2]);
  const [x, y] = Number.isFinite(points[at]) ? [points[at], points[at + 1]] : middle;
  let nearest: number | undefined;
  let least = Infinity;
  for (let row = 0; 2 * row < points.length; row++) {
    const offX = points[2 * row] - x;
    const offY = points[2 * row + 1] - y;
    const squared = offX * offX + offY * offY;
    if (squared < least && passing?.[row] !== 0 && qualifies(row, offX, offY))
      [nearest, least] = [row, squared];
  }
  return nearest;
}
