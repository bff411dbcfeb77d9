import { labelOf } from '../../../corpus/labels/labels';
import { shownLabel } from '../../../base/display-text';
import { column, columnNames, editCells } from '../../state/corpus';
import { chosenColumn } from '../../state/label-columns';
import { styles } from '../../state/labels';
import { startQueue } from '../../state/queue';
import { LabelChip } from '../../ui/label-chip';
import { compareAgain, idOf, kept, type Change } from './state';

/** "Fall → RFR", with the labels' colours. */
export function ChangeTitle({ change }: { change: Omit<Change, 'row'> }) {
  if (change.kind !== 'text') return <span>{change.column}: other values</span>;
  const isLabelColumn = change.column === chosenColumn.value;
  const values = [change.old, change.new].map(labelOf);
  // A second opinion holds labels too, but a note or a pitch correction does not.
  const areLabels = isLabelColumn || styles.value.some(({ label }) => values.includes(label));
  const [from, to] = values.map((value) => (areLabels ? <LabelChip label={value} /> : shownLabel(value)));
  return (
    <span class="change">
      {!isLabelColumn && <span class="muted">{change.column}: </span>}
      {from} → {to}
    </span>
  );
}

export function stepThrough(changes: readonly Change[], index = 0): void {
  // The row may be given yet another label while it is heard.
  const current = (at: number): Change => {
    const change = changes[at];
    return columnNames.value.includes(change.column)
      ? { ...change, new: column(change.column)[change.row] }
      : change;
  };
  startQueue(
    {
      title: 'Review',
      rows: changes.map(({ row }) => row),
      columns: changes.map((change) => change.column),
      explain: (_, at) => <ChangeTitle change={current(at)} />,
      accept: { title: 'Keep', run: (_, at) => (kept.value = new Set(kept.value).add(idOf(current(at)))) },
      reject: { title: 'Revert', run: (_, at) => revert([changes[at]]) },
    },
    index,
  );
}

export function revert(changes: readonly Change[]): void {
  if (changes.some(({ kind }) => kind === 'row'))
    throw new Error('This row has too many cells. Mend it in a text editor.');
  editCells(
    'Revert',
    changes.map(({ row, column, old }) => ({ row, column, value: old })),
  );
  if (changes.some(({ kind }) => kind === 'list')) compareAgain();
}
