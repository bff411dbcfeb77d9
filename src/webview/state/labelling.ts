// What the keys do. Each is a function of the store, whichever key, button or command calls it.
import { batch, computed } from '@preact/signals';
import { counted } from '../../base/display-text';
import { blindPlace, blindRow, isBlind, moveToItem, moveToOpenItem } from './blind';
import { column, editCells } from './corpus';
import { passes } from './filter';
import { clearFilters } from './filtering';
import { unsureColumnOf } from './label-columns';
import { labels } from './labels';
import { announce, inform } from './notices';
import { suggestion } from './proposals';
import { closeQueue, decide, moveQueueBack, moveQueueTo } from './queue';
import { goBack, goTo, playThroughSelection, removeFromSelection, select, setFocus } from './selection';
import { current, field, ports, update } from './store';
import { askedColumn, isAtQueueRow, isShown, labelColumn, selection, takesLabels, targets } from './targets';

const playThrough = field('playThrough');

export const isPlayingThrough = computed(() => playThrough.value !== undefined);
export const unsureColumn = computed(() => unsureColumnOf(labelColumn.value));

/** Labels what is selected. A row that was unlabelled, or is in a queue, then gives way to the next. */
export function applyLabel(label: string): void {
  const rows = targets.value;
  if (rows.length === 0) return explainNoTargets();
  if (!takesLabels.value)
    return inform(`This is about the column ${askedColumn.value}, which holds no labels.`);
  const { queue, settings } = current();
  const [isInQueue, isOnSelection] = [isAtQueueRow.value, selection.value.length > 0];
  const isAnswer = isInQueue && queue?.isOfClashes;
  const movesOn = isInQueue || (!queue && !isOnSelection && labels.value[rows[0]] === '');
  const cells = rows
    .filter((row) => isAnswer || labels.value[row] !== label)
    .map((row) => ({ row, column: labelColumn.value, value: label }));
  const isOwn = !isBlind.value && askedColumn.value === undefined;
  const madeOn = isOwn ? (isOnSelection ? 'selection' : 'row') : undefined;
  const done = label === '' ? 'Cleared' : `Labelled ${label}`;
  batch(() => {
    if (cells.length > 0)
      editCells(label === '' ? 'Clear label' : `Label ${label}`, cells, { isAnswer, madeOn });
    update({ isPickLabelled: isOnSelection });
    announce(isOnSelection ? `${done}: ${counted(rows.length, 'contour')}.` : `${done}.`);
    if (label === '') return;
    if (isBlind.value) moveToOpenItem(blindPlace.value + 1);
    else if (movesOn && settings.advanceAfterLabelling) moveOn(`${done}.`);
  });
}

/** With nothing selected, a label in the list only shows where its rows are. */
export function clickLabel(label: string): void {
  const { focus, highlightedLabel } = current();
  if (focus !== undefined || targets.value.length > 0) applyLabel(label);
  else update({ highlightedLabel: highlightedLabel === label ? undefined : label });
}

export function clearLabel(): unknown {
  const { unvoiceStretch } = current();
  return unvoiceStretch ? unvoiceStretch() : applyLabel('');
}

/** The inspector tells what Delete does while it has a stretch selected, wherever the keyboard then is. */
export function setUnvoiceStretch(unvoiceStretch: (() => unknown) | undefined): void {
  update({ unvoiceStretch });
}

export function skip(): void {
  const { focus, skipped } = current();
  if (isBlind.value) return moveToItem(blindPlace.value + 1);
  if (selection.value.length > 0) return stepInSelection(1);
  if (focus !== undefined) update({ skipped: new Set(skipped).add(focus) });
  moveOn('');
}

export function back(): void {
  if (isBlind.value) moveToItem(blindPlace.value - 1);
  else if (selection.value.length > 0) stepInSelection(-1);
  else if (current().queue) moveQueueBack();
  else goBack();
}

export function accept(): void {
  if (current().queue?.accept) decide('accept');
  else if (suggestion.value) applyLabel(suggestion.value.label);
}

/** In a selection, takes the row that is heard out of it. */
export function reject(): void {
  const { focus: row } = current();
  if (selection.value.length === 0 || row === undefined) return decide('reject');
  const rows = selection.value;
  const goesOn = isPlayingThrough.value && row !== rows.at(-1);
  const next = rows[(rows.indexOf(row) + 1) % rows.length];
  batch(() => {
    if (goesOn) setFocus(next);
    else goTo(next);
    removeFromSelection([row]);
  });
  if (goesOn) void (selection.value.length > 0 ? playThroughSelection() : ports.playRow(next));
}

export function toggleUnsure(): void {
  if (targets.value.length === 0) return explainNoTargets();
  const marks = column(unsureColumn.value);
  const value = targets.value.every((row) => marks[row] !== '') ? '' : 'yes';
  editCells(
    value ? 'Mark as unsure' : 'Mark as sure',
    targets.value.map((row) => ({ row, column: unsureColumn.value, value })),
  );
  announce(value ? 'Marked unsure.' : 'No longer unsure.');
}

export function replay(): void {
  const row = isBlind.value ? blindRow.value : current().focus;
  if (row !== undefined) void ports.playRow(row);
}

export function listenThrough(): Promise<void> | undefined {
  if (!isPlayingThrough.value) return playThroughSelection();
  update({ playThrough: undefined });
  ports.stopSound();
}

/** One step outwards with each press. */
export function escape(): void {
  ports.stopSound();
  if (selection.value.length === 0 && current().queue) closeQueue();
  else select([]);
}

/** Moves to the nearest contour that lies within 45° of a direction on the screen. */
export function moveTowards(directionX: number, directionY: number): void {
  const { focus: from } = current();
  const passing = passes.value;
  const row = ports.nearestRow(from, (candidate, offX, offY) => {
    const along = offX * directionX + offY * directionY;
    const liesThatWay = along > 0 && along >= Math.abs(offX * directionY - offY * directionX);
    return passing?.[candidate] !== 0 && (from === undefined || liesThatWay);
  });
  if (row !== undefined) goTo(row);
}

export function nextUnlabelled(): number | undefined {
  const [cells, passing, { focus, skipped }] = [labels.peek(), passes.peek(), current()];
  return ports.nearestRow(
    focus,
    (row) => cells[row] === '' && row !== focus && passing?.[row] !== 0 && !skipped.has(row),
  );
}

function explainNoTargets(): void {
  const { focus } = current();
  if (isBlind.value) return;
  if (focus === undefined || isShown(focus))
    inform('Select a contour first, or press N for the nearest unlabelled one.');
  else
    inform('The filter hides this row, so it was not changed.', {
      title: 'Show all rows',
      run: clearFilters,
    });
}

function moveOn(preface: string): void {
  if (current().queue) return moveQueueTo(current().queueIndex + 1, preface);
  let row = nextUnlabelled();
  if (row === undefined) {
    update({ skipped: new Set() });
    row = nextUnlabelled();
  }
  if (row !== undefined) return goTo(row, { preface });
  announce(preface);
  inform(
    passes.value
      ? 'No other contour that passes the filters is unlabelled.'
      : 'No other contour on this map is unlabelled.',
  );
}

function stepInSelection(step: number): void {
  const [rows, { focus }] = [selection.value, current()];
  const index = focus === undefined ? (step > 0 ? -1 : 0) : rows.indexOf(focus);
  const row = rows[(index + step + rows.length) % rows.length];
  if (!isPlayingThrough.value) return goTo(row);
  setFocus(row);
  void playThroughSelection();
}
