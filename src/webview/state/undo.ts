import { counted } from '../../base/display-text';
import type { EditedMessage } from '../../protocol/messages';
import { blindRows, isBlind, moveToItem } from './blind';
import { rowName } from './corpus';
import { isSameColumn } from './label-columns';
import { inform } from './notices';
import { moveQueueTo, turnToColumn } from './queue';
import { goTo, select } from './selection';
import { current } from './store';
import { isShown, labelColumn } from './targets';

type Undone = NonNullable<EditedMessage['undone']>;

/** Goes to what was undone or redone, and says what that was. */
export function showUndone(undone: Undone): void {
  const { rows, column, madeOn } = undone;
  // The next key is likely meant to put the slip right.
  if (madeOn && column && !isBlind.value) turnToColumn(column);
  if (isBlind.value) {
    const place = blindRows.value.indexOf(rows[0]);
    if (place >= 0) moveToItem(place);
  } else if (rows.length === 1) returnTo(rows[0], column);
  // The rows of a rename or an import are not selected, or the next key would label them all.
  else if (madeOn === 'selection') select(rows.toSorted((a, b) => a - b));
  inform(describe(undone), undefined, 'undo');
}

function returnTo(row: number, column = ''): void {
  const { queue, queueIndex } = current();
  const isAsked = (other: number, index: number): boolean =>
    other === row && isSameColumn(queue?.columns?.[index] ?? column, column);
  const index = queue?.rows.findLastIndex((other, at) => at <= queueIndex && isAsked(other, at)) ?? -1;
  if (index >= 0 && (queue?.isOfClashes || isShown(row))) return moveQueueTo(index);
  select([]);
  goTo(row);
}

function describe({ direction, title, rows, column, passedOver }: Undone): string {
  const place = rows.length === 1 && !isBlind.value ? rowName(rows[0]) : counted(rows.length, 'row');
  const isElsewhere = column !== undefined && !isSameColumn(column, labelColumn.value);
  return [
    `${direction === 'undo' ? 'Undid' : 'Redid'} “${title}”`,
    rows.length > 0 ? `: ${place}${isElsewhere ? `, in ${column}` : ''}.` : '.',
    passedOver > 0 ? ` Left as someone has changed it since: ${counted(passedOver, 'cell')}.` : '',
  ].join('');
}
