import { batch, computed, signal } from '@preact/signals';
import type { Proposal } from '../../corpus/labels/labels';
import { editCells } from './corpus';
import { labelColumn, labels } from './labels';

export interface ProposalSet {
  column: string;
  /** Who proposes them, such as "the contours" or "the SVM". */
  source: string;
  proposals: readonly Proposal[];
}

/** From the model that learns in the background. */
export const learntProposals = signal<ProposalSet | undefined>(undefined);
/** From models that the user ran. These come first. */
export const offeredProposals = signal<readonly ProposalSet[]>([]);

export const activeProposals = computed(() =>
  [...offeredProposals.value, learntProposals.value].find((set) => set?.column === labelColumn.value),
);
const byRow = computed(
  () => new Map(activeProposals.value?.proposals.map((proposal) => [proposal.row, proposal])),
);

/** Those whose rows are still unlabelled, surest first. */
export const openProposals = computed(() =>
  (activeProposals.value?.proposals ?? [])
    .filter(({ row }) => labels.value[row] === '')
    .sort((a, b) => b.confidence - a.confidence),
);

export function proposalFor(row: number): Proposal | undefined {
  return labels.value[row] === '' ? byRow.value.get(row) : undefined;
}

/** Shows a model's proposals in place of the usual suggestions, and turns to their column. */
export function offerProposals(set: ProposalSet): void {
  batch(() => {
    offeredProposals.value = [...offeredProposals.value.filter(({ column }) => column !== set.column), set];
    labelColumn.value = set.column;
  });
}

export function acceptProposals(proposals: readonly Proposal[]): void {
  editCells(
    'Accept suggestions',
    proposals.map(({ row, label }) => ({ row, column: labelColumn.value, value: label })),
  );
}
