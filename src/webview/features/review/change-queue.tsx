import { effect, untracked } from '@preact/signals';
import { labelOf } from '../../../corpus/labels/labels';
import { shownLabel } from '../../../base/display-text';
import { column, corpus, generation, hasColumn } from '../../state/corpus';
import { chosenColumn } from '../../state/label-columns';
import { styles } from '../../state/labels';
import type { Queue } from '../../state/page-state';
import { closeQueue, continueQueue, startQueue } from '../../state/queue';
import { queue, queueIndex } from '../../state/targets';
import { LabelChip } from '../../ui/label-chip';
import { changes, comparison, reviewCount, type Change } from './state';
import { forgetVerdicts, keep, placeOf, renumbered, renumberVerdicts, revert, revertedAt } from './verdicts';

/** "Fall → RFR", with the labels' colours. */
export function ChangeTitle({ change }: { change: Omit<Change, 'row'> }) {
  if (change.parts) return <span>{change.column === 'start' ? 'Boundaries moved' : 'Contour changed'}</span>;
  if (change.kind !== 'text') return <span>{change.column}: other values</span>;
  const isLabelColumn = change.column === chosenColumn.value;
  const values = [change.old, change.new].map(labelOf);
  // A second opinion holds labels too, but a note or a pitch correction does not.
  const areLabels = isLabelColumn || styles.value.some(({ label }) => values.includes(label));
  const [from, to] = values.map((value) => (areLabels ? <LabelChip label={value} /> : shownLabel(value)));
  return (
    <span class="change">
      {!isLabelColumn && <span class="muted">{change.column}: </span>}
      {from} → {to}
    </span>
  );
}

/** The queue that was last started, with its changes, and whether it is to have every change. */
let review: { queue: Queue; listed: readonly Change[]; isOfAll: boolean } | undefined;

export function stepThrough(listed: readonly Change[], { index = 0, isOfAll = false } = {}): void {
  startQueue(queueOf(listed, isOfAll), index);
}

/** Keeps what was heard, and the queue's place, in step with the corpus and the baseline. */
export function startFollowingChanges(): void {
  effect(() => void (reviewCount.value, forgetVerdicts()));
  effect(() => void (generation.value, renumberVerdicts(corpus.peek()?.movedRows)));
  effect(() => void (comparison.value.value && untracked(takeInComparison)));
}

function takeInComparison(): void {
  if (!review || review.queue !== queue.value) return;
  const { listed, isOfAll } = review;
  const found = new Map(changes.value.map((change) => [placeOf(change), change]));
  const standing = listed.map((change) => found.get(placeOf(change)) ?? revertedAt(change));
  for (const change of listed) found.delete(placeOf(change));
  carryOn([...standing, ...(isOfAll ? found.values() : [])], queueIndex.value, isOfAll);
}

/** With the changes that are left, from the one at `index` or else the next. */
function carryOn(changes: readonly (Change | undefined)[], index: number, isOfAll: boolean): void {
  const isLeft = (change?: Change): change is Change => change !== undefined && change.row >= 0;
  const [left, place] = [changes.filter(isLeft), changes.slice(0, index).filter(isLeft).length];
  if (place < left.length) continueQueue(queueOf(left, isOfAll), place, isLeft(changes[index]));
  else closeQueue();
}

function queueOf(listed: readonly Change[], isOfAll: boolean): Queue {
  // The row may be given yet another label while it is heard.
  const current = (at: number): Change => {
    const change = listed[at];
    const isInPage = !change.parts && hasColumn(change.column);
    return revertedAt(change) ?? (isInPage ? { ...change, new: column(change.column)[change.row] } : change);
  };
  const next: Queue = {
    title: 'Review',
    rows: listed.map(({ row }) => row),
    columns: listed.map((change) => change.column),
    explain: (_, at) => (
      <>
        <ChangeTitle change={current(at)} /> {revertedAt(listed[at]) && <span class="muted">(reverted)</span>}
      </>
    ),
    accept: { title: 'Keep', run: (_, at) => keep(current(at)) },
    reject: corpus.peek()?.readOnly ? undefined : { title: 'Revert', run: (_, at) => revert([current(at)]) },
    resume: (index) =>
      carryOn(
        listed.map((change) => renumbered(change, corpus.peek()?.movedRows)),
        index,
        isOfAll,
      ),
  };
  review = { queue: next, listed, isOfAll };
  return next;
}
