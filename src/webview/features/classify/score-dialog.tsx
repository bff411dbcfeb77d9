import { useSignal } from '@preact/signals';
import type { Assessment } from '../../../analyses/classify/evaluate';
import { methodTitles } from '../../../analyses/classify/names';
import type { Trained } from '../../../analyses/classify/train';
import { explainAssessment, explainSkipped } from '../../../analyses/classify/explain';
import { shownInterval } from '../../../learn/evaluation/intervals';
import { page } from '../../host/connection';
import { runJob } from '../../host/jobs';
import { attempt, inform } from '../../state/notices';
import { Button } from '../../ui/button';
import { ConfusionMatrix } from '../../ui/confusion-matrix';
import { Dialog } from '../../ui/dialog';
import { Checkbox } from '../../ui/fields';
import { counted, percent } from '../../ui/format';
import { proposeWith } from './queues';

/** False if the user gives up. */
export async function saveModel({ file, assessment: { target } }: Trained): Promise<boolean> {
  const suggestion = `${target.replace(/[^\p{L}\p{N}_-]+/gu, '-')}-model.json`;
  const path = await page.pickPath({
    kind: 'save',
    title: 'Save the model',
    suggestion,
    extensions: ['json'],
  });
  if (path === undefined) return false;
  await runJob('classify.saveModel', { path, file });
  inform(`The model of ${target} is saved.`);
  return true;
}

export function ScoreDialog({ file, assessment }: Trained) {
  const { target, model, count, accuracy, baseline, uar, intervals, labels, confusion, skipped } = assessment;
  const reject = useSignal(false);
  const isSaved = useSignal(false);

  const save = async (): Promise<void> => void (isSaved.value = await saveModel({ file, assessment }));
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
        Of {counted(count, 'held-out row')}, <strong>{percent(accuracy)}</strong> came out right (95%
        interval: {shownInterval(intervals.accuracy, percent)}); always guessing the commonest label gets{' '}
        {percent(baseline)}. With every label weighing the same, it is {percent(uar)} (
        {shownInterval(intervals.uar, percent)}).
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
          {['Rows', 'Right (95% interval)', 'Mean of labels'].map((title) => (
            <th key={title} scope="col" class="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {candidates.map(({ model: name, count, accuracy, uar, intervals }) => (
          <tr key={name}>
            <th scope="row">
              {name === model ? <strong>{methodTitles[name]} (chosen)</strong> : methodTitles[name]}
            </th>
            <td class="number">{count}</td>
            <td class="number">
              {percent(accuracy)} ({shownInterval(intervals.accuracy, percent)})
            </td>
            <td class="number">
              {percent(uar)} ({shownInterval(intervals.uar, percent)})
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
