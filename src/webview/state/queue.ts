import { batch, computed } from '@preact/signals';
import { range } from 'd3-array';
import { counted } from '../../base/display-text';
import { clearFilters } from './filtering';
import { chosenColumn, isSameColumn, storedColumn } from './label-columns';
import { announce, inform } from './notices';
import type { Queue } from './page-state';
import { goTo } from './selection';
import { current, ports, update } from './store';
import { isAtQueueRow, isShown, queue, queueIndex } from './targets';

/** The places in the queue whose rows pass the filter. */
const shownIndices = computed(() => {
  const { rows = [], isOfClashes } = queue.value ?? {};
  return range(rows.length).filter((index) => isOfClashes || isShown(rows[index]));
});

export const queueProgress = computed(() => ({
  place: shownIndices.value.findLastIndex((index) => index <= queueIndex.value) + 1,
  count: shownIndices.value.length,
  hiddenCount: (queue.value?.rows.length ?? 0) - shownIndices.value.length,
}));

/** A queue belongs to the column that is being labelled, and passes over the rows that the filter hides. */
export function startQueue(next: Queue, index = 0): void {
  const { title, rows, isOfClashes } = next;
  if (rows.length === 0) return inform(`${title}: there is nothing to go through.`);
  if (!isOfClashes && !rows.some(isShown)) {
    const action = { title: 'Show all rows', run: () => (clearFilters(), startQueue(next, index)) };
    return inform(`${title}: the filter hides its ${counted(rows.length, 'row')}.`, action);
  }
  batch(() => {
    update({ queue: next });
    moveQueueTo(shownIndices.peek().find((shown) => shown >= index) ?? 0);
  });
}

/** Puts a new version of a queue in its place. Its row is played only if it is another than the one shown. */
export function continueQueue(next: Queue, index: number, isSameRow: boolean): void {
  batch(() => {
    update({ queue: next, queueIndex: index });
    if (!isSameRow) moveQueueTo(index);
  });
}

export function closeQueue(): void {
  update({ queue: undefined });
}

/** What the queue offered was for the other column, so it ends. */
export function turnToColumn(name: string): void {
  if (isSameColumn(name, chosenColumn.peek())) return;
  batch(() => {
    const { queue: open } = current();
    if (open) inform(`${open.title} was for the column ${chosenColumn.peek()}, and has ended.`);
    update({ queue: undefined, skipped: new Set(), shownProposal: undefined, highlightedLabel: undefined });
    storedColumn.value = name;
  });
}

/** To the first row from there on that passes the filter. Past the last, the queue closes. */
export function moveQueueTo(from: number, preface = ''): void {
  const { queue: open } = current();
  if (!open) return;
  const shown = shownIndices.peek();
  const place = shown.findIndex((index) => index >= from);
  if (place < 0) {
    closeQueue();
    announce(`${preface} End of ${open.title}.`);
    return inform(`${open.title}: that was the last of ${open.rows.length}.`);
  }
  batch(() => {
    update({ queueIndex: shown[place], picked: [] });
    goTo(open.rows[shown[place]], { preface: `${preface} ${place + 1} of ${shown.length}:` });
  });
  ports.prefetchRows(shown.slice(place + 1, place + 3).map((index) => open.rows[index]));
}

export function moveQueueBack(): void {
  const last = current().queueIndex - Number(isAtQueueRow.peek());
  const index = shownIndices.peek().findLast((shown) => shown <= last);
  if (index !== undefined) moveQueueTo(index);
}

/** Never acts on a row that is not the one shown: it goes back to that row first. */
export function decide(choice: 'accept' | 'reject'): void {
  const { queue: open, queueIndex: index } = current();
  const action = open?.[choice];
  if (!open || !action) return;
  if (!isAtQueueRow.peek()) return moveQueueTo(index);
  batch(() => {
    action.run?.(open.rows[index], index);
    if (current().queue === open) moveQueueTo(index + 1, `${action.title}.`);
  });
}
