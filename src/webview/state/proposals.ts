import { batch, computed } from '@preact/signals';
import type { Proposal } from '../../corpus/labels/labels';
import { editCells, labelsIn } from './corpus';
import { chosenColumn, isSameColumn } from './label-columns';
import { stylesOf } from './labels';
import type { OpenProposal, ProposalSet } from './page-state';
import { startQueue, turnToColumn } from './queue';
import { current, field, update } from './store';
import { askedColumn, focus, labelColumn, queue, selection } from './targets';

export const offeredProposals = field('offeredProposals');
const learnt = field('learntProposals');
const pinned = field('shownProposal');

export const activeProposals = computed(() =>
  [...offeredProposals.value, learnt.value].find((set) => set && isSameColumn(set.column, labelColumn.value)),
);
const byRow = computed(
  () => new Map(activeProposals.value?.proposals.map((proposal) => [proposal.row, proposal])),
);

/** Those whose rows are still unlabelled, surest first. */
export const openProposals = computed(() => {
  const labels = labelsIn(labelColumn.value);
  return (activeProposals.value?.proposals ?? [])
    .filter(({ row }) => labels[row] === '')
    .sort((a, b) => b.confidence - a.confidence);
});

/** What Enter accepts for the focus. Once it has been shown it stays, so that what was read is what is written. */
export const suggestion = computed(() => {
  const [row, column] = [focus.value, labelColumn.value];
  if (row === undefined || selection.value.length > 0 || labelsIn(column)[row] !== '') return undefined;
  if (queue.value?.hidesSuggestions || askedColumn.value !== undefined) return undefined;
  if (pinned.value?.row === row && pinned.value.column === column) return pinned.value;
  const [proposal, set] = [byRow.value.get(row), activeProposals.value];
  return proposal && set && { ...proposal, column, source: set.source };
});

export function pinSuggestion(): void {
  if (suggestion.value) update({ shownProposal: suggestion.value });
}

/** A label may have been renamed while the model learnt. */
export function setLearntProposals(set: ProposalSet | undefined): void {
  const known = new Set(set && stylesOf(set.column).map(({ label }) => label));
  update({
    learntProposals: set && { ...set, proposals: set.proposals.filter(({ label }) => known.has(label)) },
  });
}

/** Shows a model's proposals in place of the usual suggestions, and turns to their column. */
export function offerProposals(set: ProposalSet): void {
  batch(() => {
    const others = current().offeredProposals.filter(({ column }) => !isSameColumn(column, set.column));
    update({ offeredProposals: [...others, set], shownProposal: undefined });
    turnToColumn(set.column);
  });
}

export function discardProposals(set: ProposalSet): void {
  update({
    offeredProposals: current().offeredProposals.filter((other) => other !== set),
    shownProposal: undefined,
  });
}

/** Passes every proposal through `change`, and drops those for which it gives nothing. */
export function reviseProposals(
  change: (proposal: OpenProposal, column: string) => OpenProposal | undefined,
): void {
  const revised = (set: ProposalSet): ProposalSet => ({
    ...set,
    proposals: set.proposals.flatMap((proposal) => change(proposal, set.column) ?? []),
  });
  const { offeredProposals: offered, learntProposals, shownProposal } = current();
  const shown = shownProposal && change(shownProposal, shownProposal.column);
  update({
    offeredProposals: offered.map(revised),
    learntProposals: learntProposals && revised(learntProposals),
    shownProposal: shownProposal && shown && { ...shownProposal, ...shown },
  });
}

/** When a rename or a merge is undone, the model again proposes what it did. */
export function undoRelabelling(title: string): void {
  reviseProposals((proposal) => {
    const last = proposal.relabelled?.at(-1);
    return last?.title === title
      ? { ...proposal, label: last.from, relabelled: proposal.relabelled?.slice(0, -1) }
      : proposal;
  });
}

/** All over the column, whatever the filter hides. */
export function proposalsAbove(confidence: number): Proposal[] {
  return openProposals.value.filter((proposal) => proposal.confidence >= confidence);
}

export function acceptProposals(proposals: readonly Proposal[]): void {
  const column = labelColumn.peek();
  const open = proposals.filter(({ row }) => labelsIn(column)[row] === '');
  editCells(
    'Accept suggestions',
    open.map(({ row, label }) => ({ row, column, value: label })),
  );
}

export function goThroughSuggestions(): void {
  // Another queue may have turned to another column for its current step.
  update({ queue: undefined });
  startQueue({
    title: 'Suggestions',
    rows: openProposals.value.map(({ row }) => row),
    explain: () => 'Enter accepts, and a label key corrects.',
  });
}

/** For a job on the column being labelled, whose result would be wrong for any other. */
export async function onSameColumn<Result>(work: (column: string) => Promise<Result>): Promise<Result> {
  const column = chosenColumn.peek();
  const result = await work(column);
  if (column !== chosenColumn.peek())
    throw new Error(`That was worked out for the column ${column}. Turn back to it, and try again.`);
  return result;
}
