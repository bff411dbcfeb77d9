import { column, columnNames } from '../../state/corpus';
import { preference } from '../../state/preferences';
import { labelColumn } from '../../state/targets';
import { Fold } from '../../ui/fold';

/** Folded at first: a column such as the condition would tell the labeller what to hear. */
const isOpen = preference('rowCells', false);

export function RowCells({ row }: { row: number }) {
  const filled = columnNames.value.filter((name) => name !== labelColumn.value && column(name)[row] !== '');
  return (
    <Fold title="All columns" isOpen={isOpen}>
      <dl class="row-cells">
        {filled.map((name) => (
          <div key={name}>
            <dt class="muted">{name}</dt>
            <dd>{column(name)[row]}</dd>
          </div>
        ))}
      </dl>
    </Fold>
  );
}
