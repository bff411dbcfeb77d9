import { useSignal } from '@preact/signals';
import { describeTraining } from '../../../analyses/triage/describe-training';
import type { TrainReport } from '../../../analyses/triage/train';
import { page } from '../../host/connection';
import { runCorpusJob } from '../../host/jobs';
import { editCells, onSameRows } from '../../state/corpus';
import { withProgress } from '../../state/notices';
import { showDialog } from '../../state/panels';
import { Dialog } from '../../ui/dialog';
import { SelectField, TextField } from '../../ui/fields';

const methods = [
  { id: 'auto', title: 'A ranker if there are comparisons, or else an SVM' },
  { id: 'svm', title: 'An SVM: the probability of high arousal' },
  { id: 'ranker', title: 'A ranker, from labels and comparisons' },
  { id: 'adapted', title: 'A ranker, adapted to another corpus…' },
] as const;

const featureSets = [
  { id: 'acoustic', title: 'Acoustic statistics' },
  { id: 'wav2vec2', title: 'wav2vec2 (slow)' },
] as const;

function listOf(text: string): string[] | undefined {
  return text.trim() === '' ? undefined : text.split(',').map((item) => item.trim());
}

export function TrainDialog() {
  const method = useSignal<(typeof methods)[number]['id']>('auto');
  const features = useSignal<(typeof featureSets)[number]['id']>('acoustic');
  const [targets, high] = [useSignal(''), useSignal('')];

  async function train(): Promise<void> {
    const adapts = method.value === 'adapted';
    const other = adapts
      ? await page.pickPath({ kind: 'file', title: 'The corpus to adapt to', extensions: ['csv'] })
      : undefined;
    if (adapts && !other) return;
    const out = await page.pickPath({
      kind: 'save',
      title: 'Save the Arousal Model',
      suggestion: 'arousal-model.json',
      extensions: ['json'],
    });
    if (!out) return;
    const input = {
      out,
      method: method.value === 'svm' || method.value === 'ranker' ? method.value : undefined,
      features: features.value,
      targets: listOf(targets.value),
      high: listOf(high.value),
      adaptTo: other,
    };
    const report = await withProgress('Training', (context) =>
      runCorpusJob('triage.trainArousal', input, context),
    );
    showDialog(<TrainedDialog key="trained" report={report} model={out} />);
  }

  return (
    <Dialog title="Train the arousal model" action="Train…" onSubmit={train}>
      <TextField
        label="Columns"
        bind={targets}
        placeholder="label and the second opinions on it"
        hint="Low, medium and high, or ratings. Several are averaged."
      />
      <TextField
        label="Labels that mean high"
        bind={high}
        hint="Only for other labels, such as anger, fear. The rest mean low."
      />
      <SelectField label="Model" bind={method} options={methods} />
      <SelectField label="Features" bind={features} options={featureSets} />
    </Dialog>
  );
}

function TrainedDialog({ report, model }: { report: TrainReport; model: string }) {
  async function score(): Promise<void> {
    editCells(
      'Score arousal',
      await withProgress('Scoring', (context) =>
        onSameRows(runCorpusJob('triage.scoreCorpus', { model }, context)),
      ),
    );
  }
  return (
    <Dialog title="The arousal model is saved" action="Score this corpus" onSubmit={score}>
      {describeTraining(report).map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Dialog>
  );
}
