import { learningOptions } from '../../../analyses/classify/options';
import type { Settled } from '../../../base/options';
import { countLabels, labelOf } from '../../../corpus/labels/labels';
import { runCorpusJob } from '../../host/jobs';
import { column, columnNames } from '../../state/corpus';
import { attempt, withProgress } from '../../state/notices';
import { showDialog } from '../../state/panels';
import { labelColumn } from '../../state/targets';
import { Dialog } from '../../ui/dialog';
import { OptionFields } from '../../ui/form';
import { useForm } from '../../ui/use-form';
import { showLearnt } from './learnt';

const title = 'Learn a column from audio';
const notCategories = /^(|file|start|end|f0_ref)$/i;

export function showLearnDialog(): void {
  showDialog(<LearnDialog />);
}

/** The dialog closes first, so that labelling can go on and the progress bar can be reached. */
async function learn(input: Settled<typeof learningOptions>): Promise<void> {
  const trained = await withProgress(`Learning ${input.target}`, (context) =>
    runCorpusJob('classify.trainModel', input, context),
  );
  showLearnt(trained);
}

function LearnDialog() {
  const columns = [...new Set([labelColumn.value, ...columnNames.value])].filter(
    (name) => !notCategories.test(name) && countLabels(column(name).map(labelOf)).size > 1,
  );
  const form = useForm('classify', learningOptions, { target: columns[0] });
  if (columns.length === 0) {
    return (
      <Dialog title={title}>
        <p>
          Label a few rows first, with at least two different labels. They are the examples to learn from.
        </p>
      </Dialog>
    );
  }
  return (
    <Dialog title={title} action="Learn" onSubmit={() => attempt(async () => learn(await form.submit()))}>
      <OptionFields
        {...form}
        fields={{ target: { offers: columns }, group: { offers: ['file', ...columns] } }}
      />
    </Dialog>
  );
}
