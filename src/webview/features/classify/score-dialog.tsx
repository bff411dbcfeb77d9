import { useSignal } from '@preact/signals';
import type { Assessment } from '../../../analyses/classify/evaluate';
import { methodTitles } from '../../../analyses/classify/names';
import type { Trained } from '../../../analyses/classify/train';
import { explainAssessment, explainSkipped } from '../../../analyses/classify/explain';
import { page } from '../../host/connection';
import { runJob } from '../../host/jobs';
import { attempt } from '../../state/notices';
import { Button } from '../../ui/button';
import { ConfusionMatrix } from '../../ui/confusion-matrix';
import { Dialog } from '../../ui/dialog';
import { Checkbox } from '../../ui/fields';
import { counted, percent } from '../../ui/format';
import { proposeWith } from './queues';

export function ScoreDialog({ file, assessment }: Trained) {
  const { target, model, count, accuracy, baseline, uar, labels, confusion, skipped } = assessment;
  const reject = useSignal(false);
  const isSaved = useSignal(false);

  async function save(): Promise<void> {
    const suggestion = `${target.replace(/[^\p{L}\p{N}_-]+/gu, '-')}-model.json`;
    const path = await page.pickPath({
      kind: 'save',
      title: 'Save the model',
      suggestion,
      extensions: ['json'],
    });
    if (path === undefined) return;
    await runJob('classify.saveModel', { path, file });
    isSaved.value = true;
  }
  const propose = (): Promise<void> =>
    proposeWith('the model just learnt', {
      model: { path: 'The model', bytes: new TextEncoder().encode(file) },
      reject: reject.value,
    });

  return (
    <Dialog
      title={`How well ${target} can be heard`}
      wide
      action="Suggest for the unlabelled rows"
      onSubmit={() => attempt(propose)}
      extra={
        <Button icon={isSaved.value ? 'check' : 'save'} onClick={save}>
          Save model…
        </Button>
      }
    >
      <p>
        Of {counted(count, 'held-out row')}, <strong>{percent(accuracy)}</strong> came out right; always
        guessing the commonest label gets {percent(baseline)}. With every label weighing the same, it is{' '}
        {percent(uar)}.
      </p>
      <ConfusionMatrix labels={labels} counts={confusion} rowTitle="Label" columnTitle="Predicted" />
      {assessment.candidates.length > 1 && <Candidates {...assessment} />}
      <p class="muted">{explainAssessment(assessment, (method) => `“${methodTitles[method]}”`).join(' ')}</p>
      {skipped.length > 0 && <p class="muted">{explainSkipped(skipped).join(' ')}</p>}
      {model.startsWith('gmm') && (
        <Checkbox bind={reject}>Suggest nothing for a voice that is none of those labelled</Checkbox>
      )}
    </Dialog>
  );
}

function Candidates({ candidates, model }: Assessment) {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Method</th>
          {['Rows', 'Right', 'Mean of labels'].map((title) => (
            <th key={title} scope="col" class="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {candidates.map(({ model: name, count, accuracy, uar }) => (
          <tr key={name}>
            <th scope="row">
              {name === model ? <strong>{methodTitles[name]} (chosen)</strong> : methodTitles[name]}
            </th>
            <td class="number">{count}</td>
            <td class="number">{percent(accuracy)}</td>
            <td class="number">{percent(uar)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
