import type { Skipped } from '../../../learn/features/reader';
import type { PredictInput } from '../../../analyses/classify/predict';
import { page } from '../../host/connection';
import { runCorpusJob, runJob } from '../../host/jobs';
import { onSameRows } from '../../state/corpus';
import { inform, withProgress } from '../../state/notices';
import { goThroughSuggestions, offerProposals } from '../../state/proposals';
import { startQueue } from '../../state/queue';
import { targets } from '../../state/targets';
import { counted } from '../../ui/format';

export async function proposeWith(
  source: string,
  input: Pick<PredictInput, 'model' | 'reject'>,
): Promise<void> {
  const { target, predictions, skipped, notes } = await onSameRows(
    withProgress('Suggesting', (context) =>
      runCorpusJob('classify.predictRows', { ...input, unlabelledOnly: true }, context),
    ),
  );
  const proposals = predictions.filter(({ label }) => label !== '');
  offerProposals({ column: target, source, proposals });
  goThroughSuggestions();
  const strangers = predictions.length - proposals.length;
  if (strangers > 0)
    inform(`No suggestion for ${counted(strangers, 'row')}: the voice is none of those labelled.`);
  mentionSkipped(skipped, notes);
}

export async function applySavedModel(): Promise<void> {
  const path = await page.pickPath({ kind: 'file', title: 'The model to apply', extensions: ['json'] });
  if (path !== undefined) await proposeWith(path.replace(/^.*[\\/]/, ''), { model: { path } });
}

export async function enrolInSavedModel(): Promise<void> {
  const path = await page.pickPath({
    kind: 'file',
    title: 'The model to enrol further voices in',
    extensions: ['json'],
  });
  if (path === undefined) return;
  const { file, added, skipped, notes } = await withProgress('Enrolling', (context) =>
    runCorpusJob('classify.enrolVoices', { model: { path } }, context),
  );
  await runJob('classify.saveModel', { path, file });
  inform(`The model now also knows ${added.join(', ')}.`);
  mentionSkipped(skipped, notes);
}

export async function rankByVoice(): Promise<void> {
  const rows = [...targets.value];
  if (rows.length === 0) return inform('First select one or more rows in the voice to look for.');
  const { ranked, skipped } = await onSameRows(
    withProgress('Comparing voices', (context) => runCorpusJob('classify.rankByVoice', { rows }, context)),
  );
  startQueue({
    title: 'Like this voice',
    rows: ranked.map(({ row }) => row),
    explain: (_, index) =>
      `Likeness ${ranked[index].likeness.toFixed(2)}, where 0 is that of the corpus at large.`,
  });
  mentionSkipped(skipped);
}

function mentionSkipped(skipped: Skipped[], notes: string[] = []): void {
  const left =
    skipped.length > 0 ? [`Left out ${counted(skipped.length, 'row')}, such as ${skipped[0].message}`] : [];
  if (left.length + notes.length > 0) inform([...left, ...notes].join(' '));
}
