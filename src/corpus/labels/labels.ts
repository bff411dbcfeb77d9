export const defaultLabelColumn = 'label';

/** The label that a cell holds, or the empty string. `None` is a label like any other; for `NA`, see `missing.ts`. */
export function labelOf(cell: string): string {
  return /^\s*(no label)?\s*$/i.test(cell) ? '' : cell;
}

/** In order of first use, without the unlabelled. */
export function countLabels(labels: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const label of labels) if (label !== '') counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

/** A value that a model puts forward for a cell. Nothing is written until the user accepts it. */
export interface Proposal {
  row: number;
  label: string;
  /** The estimated chance that the label is right, from 0 to 1. */
  confidence: number;
}
