import { learningOptions, modelFileOptions } from '../../../analyses/accents/options';
import { toneColumns, toneKinds, type Split, type ToneMethod } from '../../../analyses/accents/settings';
import { labelOf } from '../../../corpus/labels/labels';
import { runCorpusJob } from '../../host/jobs';
import { column, generation, rowCount } from '../../state/corpus';
import { attempt, inform, withProgress } from '../../state/notices';
import { closeDialog, showDialog } from '../../state/panels';
import { goThroughSuggestions, offerProposals } from '../../state/proposals';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { OptionFields, pickPath } from '../../ui/form';
import { useForm } from '../../ui/use-form';
import { counted } from '../../ui/format';
import { EvaluationDialog } from './evaluation-dialog';
import { mapPainte } from './painte';

export function showAccentsDialog(): void {
  showDialog(<AccentsDialog />);
}

function AccentsDialog() {
  const form = useForm('accents', learningOptions);
  const [accents, boundaries] = toneKinds.map((kind) => column(toneColumns[kind]).filter(labelOf).length);
  const test = (split: Split) => async () =>
    showDialog(<EvaluationDialog {...await form.submit()} split={split} />);
  // Progress is shown on the page, which the dialog would cover.
  const closing = (work: () => unknown) => () => {
    closeDialog();
    return work();
  };
  return (
    <Dialog
      title="Accents and boundaries"
      action="Propose the rest"
      extra={<Button onClick={closing(mapPainte)}>Map by PaIntE</Button>}
      onSubmit={() => attempt(async () => propose(await form.submit()))}
    >
      <p>
        Of {counted(rowCount.value, 'syllable')}, {accents.toLocaleString('en')} are labelled for accent and{' '}
        {boundaries.toLocaleString('en')} for boundary. A syllable that has no tone takes the label “none”.
      </p>
      <OptionFields {...form} />
      <div class="stack">
        <div class="row">
          <Button onClick={test('speaker')}>Test on unseen speakers</Button>
          <Button onClick={test('sentence')}>Test on unseen sentences</Button>
        </div>
        <div class="row">
          <Button onClick={closing(async () => saveModel((await form.submit()).method))}>
            Save the model…
          </Button>
          <Button onClick={closing(proposeFromSaved)}>Use a saved model…</Button>
        </div>
      </div>
    </Dialog>
  );
}

async function propose(input: { method?: ToneMethod; model?: string }): Promise<void> {
  const askedAt = generation.value;
  const { sets, skipped } = await withProgress('Proposing', (context) =>
    runCorpusJob('accents.proposeTones', input, context),
  );
  if (askedAt !== generation.value) return inform('The rows changed meanwhile. Ask for proposals again.');
  const offered = sets.filter(({ proposals }) => proposals.length > 0);
  // The column that is offered last is the one that is shown.
  for (const set of offered.toReversed()) offerProposals({ ...set, source: 'the accent model' });
  if (skipped.length > 0)
    inform(`Skipped: ${skipped.length}. The first is ${skipped[0].file}: ${skipped[0].reason}`);
  if (offered.length === 0) return inform('No unlabelled syllable is left to propose for.');
  if (offered.length > 1)
    inform(`Boundaries are proposed too: turn to the column “${toneColumns.boundary}” for them.`);
  goThroughSuggestions();
}

async function proposeFromSaved(): Promise<void> {
  const model = await pickPath(modelFileOptions.model);
  if (model !== undefined) await propose({ model });
}

async function saveModel(method: ToneMethod): Promise<void> {
  const out = await pickPath(modelFileOptions.out);
  if (out === undefined) return;
  await withProgress('Learning', (context) => runCorpusJob('accents.trainTones', { method, out }, context));
  inform('The model is saved.');
}
