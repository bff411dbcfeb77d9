// The one answer to "which cells would a label key change now?". Nothing here is stored, so nothing can go stale.
import { computed } from '@preact/signals';
import { blindColumn, blindRow, isBlind } from './blind';
import { passes } from './filter';
import { chosenColumn, holdsLabels } from './label-columns';
import { openPanels } from './panels';
import { field } from './store';

/** The row that is shown and heard. The filter may hide it, and it then takes no label. */
export const focus = field('focus');
export const queue = field('queue');
export const queueIndex = field('queueIndex');
const picked = field('picked');

export function isShown(row: number): boolean {
  return passes.value?.[row] !== 0;
}

/** The rows picked together that pass the filter. Empty when there is only the focus. */
export const selection = computed(() =>
  picked.value.length === 0 || picked.value.every(isShown) ? picked.value : picked.value.filter(isShown),
);

/** False while the user has clicked away from the queue's row, or the filter has hidden it. */
export const isAtQueueRow = computed(() => {
  const row = queue.value?.rows[queueIndex.value];
  if (row === undefined || row !== focus.value || selection.value.length > 0) return false;
  return queue.value?.isOfClashes === true || isShown(row);
});

/** The column of the cell that the queue asks about, if it is about cells. */
export const askedColumn = computed(() =>
  isAtQueueRow.value ? queue.value?.columns?.[queueIndex.value] : undefined,
);

/** False while the queue asks about a cell that holds no label, such as a note or a contour. */
export const takesLabels = computed(() => askedColumn.value === undefined || holdsLabels(askedColumn.value));

/** The column that keys and clicks label, and that the screen names. */
export const labelColumn = computed(() => {
  if (isBlind.value) return blindColumn.value;
  return (takesLabels.value ? askedColumn.value : undefined) ?? chosenColumn.value;
});

/** The rows that keys and clicks act on. */
export const targets = computed((): readonly number[] => {
  if (isBlind.value) return blindRow.value === undefined ? [] : [blindRow.value];
  if (openPanels.value.cover) return [];
  if (selection.value.length > 0 || focus.value === undefined) return selection.value;
  return isAtQueueRow.value || isShown(focus.value) ? [focus.value] : [];
});
