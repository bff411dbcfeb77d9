import { useSignal } from '@preact/signals';
import { runCorpusJob } from '../../host/jobs';
import { editCells, onSameRows } from '../../state/corpus';
import { inform, withProgress } from '../../state/notices';
import { Dialog } from '../../ui/dialog';
import { NumberField, TextField } from '../../ui/fields';

export function ChooseDialog() {
  const names = useSignal('');
  const count = useSignal(100);

  async function choose(): Promise<void> {
    const input = { count: count.value, annotators: names.value.split(',').map((name) => name.trim()) };
    const { rows, cells, labels } = await withProgress('Choosing segments', (context) =>
      onSameRows(runCorpusJob('triage.chooseSegments', input, context)),
    );
    editCells('Choose segments to label', cells, { labels: labels.map((to) => ({ to })) });
    inform(
      `Chose ${rows.length} segments. Save and commit to hand them over, and train once they are labelled.`,
    );
  }

  return (
    <Dialog title="Choose segments to label" action="Choose" onSubmit={choose}>
      <TextField
        label="Annotators"
        bind={names}
        required
        hint="Three to five names, separated by commas. Each labels the same segments blind, as high or low."
      />
      <NumberField label="Segments" bind={count} min={1} step={1} required />
    </Dialog>
  );
}
