import { useSignal } from '@preact/signals';
import type { LabelDefinition } from '../../../corpus/labels/label-set';
import { labelCounts } from '../../state/labels';
import { showDialog } from '../../state/panels';
import { targets } from '../../state/selection';
import { Button } from '../../ui/button';
import { closeDialog, Dialog } from '../../ui/dialog';
import { Checkbox, member, TextField } from '../../ui/fields';
import { counted } from '../../ui/format';
import { blankLabel, namesake, removeLabel, saveLabel } from './label-set';

export function editLabel(existing?: LabelDefinition): void {
  showDialog(<LabelDialog existing={existing} />);
}

function LabelDialog({ existing }: { existing?: LabelDefinition }) {
  const draft = useSignal(existing ?? blankLabel());
  const labelsSelection = useSignal(true);
  // An untouched name keeps its spaces, so that recolouring a label never renames it.
  const name = draft.value.label === existing?.label ? existing.label : draft.value.label.trim();
  const twin = namesake(name, existing);
  const isMerge = existing !== undefined && twin?.label === name;
  const rows = counted(labelCounts.value.get(existing?.label ?? '') ?? 0, 'row');

  const save = (): void =>
    saveLabel(
      existing,
      { ...draft.value, label: name, key: draft.value.key.trim().toLowerCase() },
      !existing && labelsSelection.value ? targets.value : [],
    );
  const remove = existing && (
    <Button
      icon="trash"
      title={`Removes the label, and clears it from ${rows}`}
      onClick={() => (removeLabel(existing), closeDialog())}
    >
      Remove
    </Button>
  );
  const hint = isMerge
    ? `Merges ${rows} into ${twin.label}.`
    : twin
      ? `There is already a label "${twin.label}".`
      : existing && `A new name changes ${rows}. Another label's name merges the two.`;

  return (
    <Dialog
      title={existing ? `Label ${existing.label}` : 'New label'}
      action={isMerge ? 'Merge' : existing ? 'Apply' : 'Add'}
      onSubmit={save}
      extra={remove}
    >
      <TextField label="Name" bind={member(draft, 'label')} hint={hint} required autofocus />
      <TextField label="Description" bind={member(draft, 'description')} />
      <div class="row">
        <TextField label="Key" bind={member(draft, 'key')} maxLength={1} placeholder="A digit or letter" />
        <TextField label="Colour" type="color" bind={member(draft, 'color')} />
      </div>
      {!existing && targets.value.length > 0 && (
        <Checkbox bind={labelsSelection}>
          Give it to the {counted(targets.value.length, 'selected contour')}
        </Checkbox>
      )}
    </Dialog>
  );
}
