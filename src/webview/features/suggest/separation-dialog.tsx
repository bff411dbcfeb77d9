import type { Separation } from '../../../analyses/suggest/separation';
import { shownInterval } from '../../../learn/evaluation/intervals';
import { runCorpusJob } from '../../host/jobs';
import { showDialog } from '../../state/panels';
import { labelColumn } from '../../state/targets';
import { ConfusionMatrix } from '../../ui/confusion-matrix';
import { Dialog } from '../../ui/dialog';
import { counted, percent } from '../../ui/format';
import { LabelChip } from '../../ui/label-chip';
import { Awaited, useOutcome } from '../../ui/status';

export function showSeparation(): void {
  showDialog(<SeparationDialog />);
}

function SeparationDialog() {
  const outcome = useOutcome(
    (context) => runCorpusJob('suggest.measureSeparation', { column: labelColumn.value }, context),
    [],
  );
  return (
    <Dialog title="How well the contours separate the labels" wide>
      <Awaited outcome={outcome}>
        {(result) => (result ? <Report {...result} /> : <p>This needs at least two labels in use.</p>)}
      </Awaited>
    </Dialog>
  );
}

function Report({ count, accuracy, intervals, baseline, classes, labels, confusion }: Separation) {
  return (
    <>
      <p>
        Predicted from the other rows, <strong>{percent(accuracy)}</strong> of {counted(count, 'label')} come
        out right (95% interval: {shownInterval(intervals.accuracy, percent)}); always guessing the commonest
        gets {percent(baseline)}. A label that is seldom recognised has too few rows, or rests on something
        that pitch does not show, such as voice quality or the words.
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Label</th>
            <th scope="col" class="number">
              Rows
            </th>
            <th scope="col" class="number">
              Recognised
            </th>
            <th scope="col">Taken for</th>
          </tr>
        </thead>
        <tbody>
          {classes.map(({ label, count, recall, recallInterval, confusedWith }) => (
            <tr key={label}>
              <th scope="row">
                <LabelChip label={label} />
              </th>
              <td class="number">{count}</td>
              <td class="number">
                {percent(recall)} ({shownInterval(recallInterval, percent)})
              </td>
              <td>
                {confusedWith
                  .slice(0, 2)
                  .map((other) => `${other.label} ${percent(other.share)}`)
                  .join(', ')}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <ConfusionMatrix labels={labels} counts={confusion} rowTitle="Label" columnTitle="Predicted" />
    </>
  );
}
