import { useSignal } from '@preact/signals';
import type { AgreementResult } from '../../../analyses/review/raters';
import { counted } from '../../../base/display-text';
import type { RaterChoice } from '../../../protocol/review';
import { editCells, onSameRows, revision } from '../../state/corpus';
import { chosenColumn } from '../../state/label-columns';
import { inform } from '../../state/notices';
import { startQueue, turnToColumn } from '../../state/queue';
import { Dialog } from '../../ui/dialog';
import { TextField } from '../../ui/fields';
import { LabelChip } from '../../ui/label-chip';
import { Awaited, useOutcome } from '../../ui/status';
import { reviewHost } from './state';

interface SettleProps {
  way: 'ear' | 'vote';
  raters: RaterChoice[];
  disputes: AgreementResult['disputes'];
}

const wording = {
  ear: {
    title: 'Adjudicate',
    text: 'Rows without a dispute get their label at once. You then hear each of the others, and press its label’s key.',
  },
  vote: {
    title: 'Majority vote',
    text: 'Each row gets the label that most raters gave it. Ties stay empty.',
  },
};

/** Writes the raters' labels into one further column. */
export function SettleDialog({ way, raters, disputes }: SettleProps) {
  const into = useSignal(`${raters[0].column.split('_')[0]}_final`);
  const { title, text } = wording[way];
  const request = { raters, into: into.value.trim(), unanimousOnly: way === 'ear' };
  const preview = useOutcome((context) => reviewHost.vote(request, context), [request.into, revision.value]);

  function adjudicate(rows: number[]): void {
    const opinions = new Map(disputes.map(({ row, labels }) => [row, labels]));
    turnToColumn(into.value.trim());
    const explain = (row: number) =>
      opinions.get(row)?.map((label, index) => (
        <span class="opinion" key={index}>
          <span class="muted">{raters[index].name}:</span> <LabelChip label={label} />
        </span>
      ));
    startQueue({ title: `Adjudicate into ${chosenColumn.value}`, rows, explain, hidesSuggestions: true });
  }

  async function settle(): Promise<void> {
    const { cells, undecided } = await onSameRows(reviewHost.vote(request));
    editCells(title, cells);
    if (way === 'ear') return adjudicate(undecided);
    const next =
      undecided.length > 0 ? { title: 'Adjudicate ties', run: () => adjudicate(undecided) } : undefined;
    inform(
      `Wrote ${counted(cells.length, 'label')} to ${into.value}, and left ${counted(undecided.length, 'tie')} empty.`,
      next,
    );
  }

  return (
    <Dialog title={title} action={title} onSubmit={settle}>
      <p>{text}</p>
      <TextField
        label="Column for the result"
        bind={into}
        required
        hint="The raters' columns, and labels that this one already has, stay as they are."
      />
      <Awaited outcome={preview}>
        {({ cells, undecided, waiting }) => (
          <p role="status">
            This labels {counted(cells.length, 'row')}, whatever the filter, and leaves{' '}
            {counted(undecided.length, way === 'ear' ? 'dispute' : 'tie')} to you.
            {waiting.length > 0 &&
              ` It leaves ${counted(waiting.length, 'row')} open that a rater has yet to label.`}
          </p>
        )}
      </Awaited>
    </Dialog>
  );
}
