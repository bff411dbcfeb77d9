import { chooseOptions } from '../../../analyses/triage/options';
import { runCorpusJob } from '../../host/jobs';
import { editCells, onSameRows } from '../../state/corpus';
import { inform, withProgress } from '../../state/notices';
import { Dialog } from '../../ui/dialog';
import { OptionFields } from '../../ui/form';
import { useForm } from '../../ui/use-form';

export function ChooseDialog() {
  const form = useForm('triage.choose', chooseOptions);

  async function choose(): Promise<void> {
    const input = await form.submit();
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
      <OptionFields {...form} />
    </Dialog>
  );
}
