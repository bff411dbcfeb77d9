import { useSignal } from '@preact/signals';
import { InputError } from '../../../base/errors';
import { isContinuous } from '../../state/column-kinds';
import { column, columnNames } from '../../state/corpus';
import { canHoldLabels, chosenColumn } from '../../state/label-columns';
import { showDialog } from '../../state/panels';
import { turnToColumn } from '../../state/queue';
import { Dialog } from '../../ui/dialog';
import { SelectField, TextField } from '../../ui/fields';

const newColumn = '';

export function chooseLabelColumn(): void {
  showDialog(<ColumnDialog />);
}

function ColumnDialog() {
  const chosen = useSignal(chosenColumn.value);
  const typed = useSignal('');
  const usable = columnNames.value.filter((name) => canHoldLabels(name) && !isContinuous(column(name)));
  const options = [...new Set([chosenColumn.value, ...usable]), { id: newColumn, title: 'New column…' }];

  function apply(): void {
    const name = chosen.value || typed.value.trim();
    if (!canHoldLabels(name)) throw new InputError(`"${name}" cannot hold labels. Choose another name.`);
    turnToColumn(name);
  }

  return (
    <Dialog title="Column to label" action="Use" onSubmit={apply}>
      <SelectField
        label="Column"
        bind={chosen}
        options={options}
        hint="Each column has its own labels, such as tunes in one and prominence in another."
      />
      {chosen.value === newColumn && (
        <TextField label="Name" bind={typed} required hint="It is added to the file with its first label." />
      )}
    </Dialog>
  );
}
