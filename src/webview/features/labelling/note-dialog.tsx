import { useSignal } from '@preact/signals';
import { column, editCells, rowName } from '../../state/corpus';
import { noteColumn } from '../../state/label-columns';
import { showDialog } from '../../state/panels';
import { focus } from '../../state/targets';
import { Dialog } from '../../ui/dialog';
import { TextField } from '../../ui/fields';

export function editNote(): void {
  if (focus.value !== undefined) showDialog(<NoteDialog row={focus.value} />);
}

function NoteDialog({ row }: { row: number }) {
  const text = useSignal(column(noteColumn)[row]);
  // The focus follows its row if the file is read again while the dialog is open.
  const save = (): void =>
    editCells(
      'Note',
      [focus.value ?? []].flat().map((now) => ({ row: now, column: noteColumn, value: text.value })),
    );
  return (
    <Dialog title={rowName(focus.value ?? row)} action="Set note" onSubmit={save}>
      <TextField label="Note" bind={text} autofocus />
    </Dialog>
  );
}
