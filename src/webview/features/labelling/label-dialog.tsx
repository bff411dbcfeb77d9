import { useSignal, type Signal } from '@preact/signals';
import { sum } from 'd3-array';
import { InputError } from '../../../base/errors';
import type { LabelStyle } from '../../../corpus/labels/styles';
import { commandWithKey, isFreeOnShift } from '../../state/keys';
import {
  addLabel,
  blankLabel,
  changeLabel,
  isMerge,
  mergeLabel,
  namesake,
  usesOf,
  type LabelFields,
  type LabelUse,
} from '../../state/label-set';
import { styles } from '../../state/labels';
import { showDialog } from '../../state/panels';
import { labelColumn, targets } from '../../state/targets';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { Checkbox, member, TextField } from '../../ui/fields';
import { counted } from '../../ui/format';

export function editLabel(existing?: LabelStyle): void {
  showDialog(<LabelDialog existing={existing} />);
}

function LabelDialog({ existing }: { existing?: LabelStyle }) {
  const draft = useSignal<LabelFields>(existing ?? blankLabel());
  const [toTargets, inOtherColumns, takesKey] = [useSignal(true), useSignal(false), useSignal(false)];
  // An untouched name keeps its spaces, so that recolouring a label never renames it.
  const name = draft.value.label === existing?.label ? existing.label : draft.value.label.trim();
  const key = draft.value.key.trim().toLowerCase();
  const merges = existing !== undefined && isMerge(existing.label, name);
  const command = merges || key === existing?.key ? undefined : commandWithKey(key);
  const holder = styles.value.find(
    (style) => key !== '' && style.key === key && style.label !== existing?.label,
  );

  function save(): void {
    if (merges) return mergeLabel(existing.label, name, { inOtherColumns: inOtherColumns.value });
    if (command && !takesKey.value)
      throw new InputError(
        `${key.toUpperCase()} is the key of “${command.title}”. Choose another, or tick the box.`,
      );
    const fields = { ...draft.value, label: name, key };
    if (existing) changeLabel(existing.label, fields);
    else addLabel(fields, { toTargets: toTargets.value });
  }

  return (
    <Dialog
      title={existing ? `Label ${existing.label}` : 'New label'}
      action={merges ? 'Merge' : existing ? 'Apply' : 'Add'}
      onSubmit={save}
      extra={
        existing &&
        !merges && (
          <Button icon="trash" onClick={() => showDialog(<RemoveDialog label={existing.label} />)}>
            Remove…
          </Button>
        )
      }
    >
      <TextField
        label="Name"
        bind={member(draft, 'label')}
        hint={nameHint(existing?.label, name)}
        required
        autofocus
      />
      {merges ? (
        <OtherColumns verb="Merge" label={existing.label} isChosen={inOtherColumns} />
      ) : (
        <>
          <TextField label="Description" bind={member(draft, 'description')} />
          <div class="row">
            <TextField
              label="Key"
              bind={member(draft, 'key')}
              maxLength={1}
              placeholder="A digit or letter"
            />
            <TextField label="Colour" type="color" bind={member(draft, 'color')} />
          </div>
          {holder && (
            <small>
              {key.toUpperCase()} is the key of {holder.label}, which gets{' '}
              {(existing ?? blankLabel()).key.toUpperCase() || 'no key'} instead.
            </small>
          )}
        </>
      )}
      {command && (
        <Checkbox bind={takesKey}>
          Take {key.toUpperCase()} from “{command.title}”, which{' '}
          {isFreeOnShift(key) ? `moves to Shift+${key.toUpperCase()}` : 'then has no key'}
        </Checkbox>
      )}
      {!existing && targets.value.length > 0 && (
        <Checkbox bind={toTargets}>
          Give it to the{' '}
          {targets.value.length === 1 ? 'selected row' : counted(targets.value.length, 'selected row')}
        </Checkbox>
      )}
    </Dialog>
  );
}

function nameHint(from: string | undefined, name: string): string | undefined {
  const twin = namesake(name, from);
  const warning = twin && `There is already a label "${twin.label}".`;
  if (from === undefined) return warning;
  const { own, others } = usesOf(from);
  if (isMerge(from, name)) return `Merges ${describeUses([own], others.length > 0)} into ${name}.`;
  const change = `A new name changes ${describeUses([own, ...others], others.length > 0)}.`;
  return `${change} ${warning ?? "Another label's name merges the two."}`;
}

function describeUses(uses: LabelUse[], namesColumns: boolean): string {
  const total = counted(
    sum(uses, ({ rows }) => rows.length),
    'row',
  );
  if (!namesColumns) return total;
  return uses
    .map(({ column, rows }) => `${counted(rows.length, 'row')} of the column “${column}”`)
    .join(', ');
}

/** Another rater's labels are theirs, and are changed only if the user says so. */
function OtherColumns({ verb, label, isChosen }: { verb: string; label: string; isChosen: Signal<boolean> }) {
  const { others } = usesOf(label);
  if (others.length === 0) return null;
  return (
    <Checkbox bind={isChosen}>
      {verb} it for other raters too: {describeUses(others, true)}. Otherwise it stays in the list for them.
    </Checkbox>
  );
}

function RemoveDialog({ label }: { label: string }) {
  const inOtherColumns = useSignal(false);
  return (
    <Dialog
      title={`Remove ${label}`}
      action="Remove"
      onSubmit={() => mergeLabel(label, '', { inOtherColumns: inOtherColumns.value })}
    >
      <p>
        This leaves {counted(usesOf(label).own.rows.length, 'row')} unlabelled in the column{' '}
        {labelColumn.value}.
      </p>
      <OtherColumns verb="Remove" label={label} isChosen={inOtherColumns} />
    </Dialog>
  );
}
