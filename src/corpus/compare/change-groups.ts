import { descending, groups } from 'd3-array';
import { labelOf } from '../labels/labels';
import type { CellChange } from './diff';

export interface ChangeGroup<Change> {
  column: string;
  /** Both are empty for lists, which are grouped by column alone. */
  old: string;
  new: string;
  changes: Change[];
}

/** Changes of one kind, such as Fall → RFR, together: text before lists, and then the commonest first. */
export function groupChanges<Change extends Pick<CellChange, 'column' | 'old' | 'new' | 'kind'>>(
  changes: readonly Change[],
): ChangeGroup<Change>[] {
  const title = ({ column, kind, ...values }: Change): Omit<ChangeGroup<Change>, 'changes'> =>
    kind === 'text'
      ? { column, old: labelOf(values.old), new: labelOf(values.new) }
      : { column, old: '', new: '' };
  const isText = ({ changes }: ChangeGroup<Change>): number => Number(changes[0].kind === 'text');
  return groups(changes, (change) => Object.values(title(change)).join('\0'))
    .map(([, members]) => ({ ...title(members[0]), changes: members }))
    .sort((a, b) => descending(isText(a), isText(b)) || descending(a.changes.length, b.changes.length));
}
