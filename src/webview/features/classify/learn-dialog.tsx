import { useSignal } from '@preact/signals';
import { methodDescriptions, methodNames, type MethodName } from '../../../analyses/classify/names';
import { countLabels, labelOf } from '../../../corpus/labels/labels';
import { runCorpusJob } from '../../host/jobs';
import { column, columnNames } from '../../state/corpus';
import { attempt, withProgress } from '../../state/notices';
import { showDialog } from '../../state/panels';
import { labelColumn } from '../../state/targets';
import { Dialog } from '../../ui/dialog';
import { Checkbox, SelectField } from '../../ui/fields';
import { ScoreDialog } from './score-dialog';

const title = 'Learn a column from audio';
const notCategories = /^(|file|start|end|f0_ref)$/i;

export function showLearnDialog(): void {
  showDialog(<LearnDialog />);
}

/** The dialog closes first, so that labelling can go on and the progress bar can be reached. */
async function learn(input: {
  target: string;
  method?: MethodName;
  group?: string;
  absolute: boolean;
}): Promise<void> {
  const trained = await withProgress(`Learning ${input.target}`, (context) =>
    runCorpusJob('classify.trainModel', input, context),
  );
  showDialog(<ScoreDialog {...trained} />);
}

function LearnDialog() {
  const columns = [...new Set([labelColumn.value, ...columnNames.value])].filter(
    (name) => !notCategories.test(name) && countLabels(column(name).map(labelOf)).size > 1,
  );
  const target = useSignal(columns[0]);
  const method = useSignal<MethodName | ''>('');
  const group = useSignal('');
  const absolute = useSignal(false);
  const input = {
    target: target.value,
    method: method.value || undefined,
    group: group.value || undefined,
    absolute: absolute.value,
  };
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
    <Dialog title={title} action="Learn" onSubmit={() => attempt(() => learn(input))}>
      <SelectField
        label="Column"
        hint="Its labelled rows are the examples."
        bind={target}
        options={columns}
      />
      <SelectField
        label="Method"
        hint={
          method.value ? methodDescriptions[method.value] : 'Tries five, which takes longer than naming one.'
        }
        bind={method}
        options={[{ id: '', title: 'The best on held-out rows' }, ...methodNames]}
      />
      <SelectField
        label="Hold out together"
        hint="The score then tells how the model does on a speaker, or a recording, that it has not heard."
        bind={group}
        options={[{ id: '', title: 'Each speaker, where that can be' }, 'file', ...columns]}
      />
      <Checkbox bind={absolute}>Do not compare a row with its speaker's other rows</Checkbox>
    </Dialog>
  );
}
