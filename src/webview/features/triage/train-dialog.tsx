import { describeTraining } from '../../../analyses/triage/describe-training';
import { arousalOptions } from '../../../analyses/triage/options';
import type { TrainReport } from '../../../analyses/triage/train';
import { runCorpusJob } from '../../host/jobs';
import { columnNames, editCells, onSameRows } from '../../state/corpus';
import { withProgress } from '../../state/notices';
import { showDialog } from '../../state/panels';
import { Dialog } from '../../ui/dialog';
import { OptionFields } from '../../ui/form';
import { useForm } from '../../ui/use-form';

export function TrainDialog() {
  const form = useForm('triage.train', arousalOptions);

  async function train(): Promise<void> {
    const input = await form.submit();
    const report = await withProgress('Training', (context) =>
      runCorpusJob('triage.trainArousal', input, context),
    );
    showDialog(<TrainedDialog key="trained" report={report} model={input.out} />);
  }

  return (
    <Dialog title="Train the arousal model" action="Train…" onSubmit={train}>
      <OptionFields {...form} fields={{ group: { offers: columnNames.value } }} />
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
