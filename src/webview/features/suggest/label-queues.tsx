import { keptColumnOf, keptRows } from '../../../corpus/raters/kept';
import type { QueueOffer } from '../../feature';
import { runCorpusJob } from '../../host/jobs';
import { preference } from '../../state/preferences';
import { column, editCells, hasContours, onSameRows, rowName } from '../../state/corpus';
import { labels } from '../../state/labels';
import { inform, withProgress } from '../../state/notices';
import { onSameColumn } from '../../state/proposals';
import { startQueue } from '../../state/queue';
import { labelColumn } from '../../state/targets';
import { percent } from '../../ui/format';
import { LabelChip } from '../../ui/label-chip';

/** What 0.1.0 noted as kept, on this machine only. */
const keptLabels = preference<string[]>('keptLabels', []);
const verdictOn = (row: number): string => [rowName(row), labelColumn.value, labels.value[row]].join('\n');

export async function teachTheModel(): Promise<void> {
  const { teach } = await withProgress('Choosing rows', (context) =>
    onSameColumn((column) => onSameRows(runCorpusJob('suggest.suggestLabels', { column }, context))),
  );
  startQueue({
    title: 'Teach the model',
    rows: teach,
    explain: () => 'The model knows least about contours like this one.',
  });
}

export async function goThroughDoubts(): Promise<void> {
  const all = await withProgress('Comparing labels', (context) =>
    onSameColumn((column) => onSameRows(runCorpusJob('suggest.findDoubts', { column }, context))),
  );
  if (all.length === 0) return inform('Labels can be doubted once two or more are in use.');
  const keptColumn = keptColumnOf(labelColumn.value);
  const [kept, keptHere] = [keptRows(labels.value, column(keptColumn)), new Set(keptLabels.value)];
  const doubts = all.filter(
    ({ row, label, suggested }) => suggested !== label && !kept.has(row) && !keptHere.has(verdictOn(row)),
  );
  startQueue({
    title: 'Doubtful labels',
    rows: doubts.map(({ row }) => row),
    showsNeighbours: true,
    explain: (row, index) => (
      <>
        Labelled <LabelChip label={labels.value[row]} />, but the others point to{' '}
        <LabelChip label={doubts[index].suggested} />{' '}
        <span class="muted">(doubt {percent(doubts[index].score)})</span>
      </>
    ),
    accept: {
      title: 'Keep',
      run: (row) => editCells('Keep label', [{ row, column: keptColumn, value: labels.value[row] }]),
    },
    reject: {
      title: 'Change',
      run: (row, index) =>
        editCells(`Label ${doubts[index].suggested}`, [
          { row, column: labelColumn.value, value: doubts[index].suggested },
        ]),
    },
  });
}

export function labelQueues(): QueueOffer[] {
  if (!hasContours.value) return [];
  return [
    {
      title: 'Teach the model',
      description: 'The unlabelled rows that would improve the suggestions most.',
      start: teachTheModel,
    },
    {
      title: 'Doubtful labels',
      description: 'Labels that disagree with what the other rows predict.',
      start: goThroughDoubts,
    },
  ];
}
