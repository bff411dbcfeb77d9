// A key press changes one cell of 100,000, so a column's labels and counts are carried over, not worked out again.
import { countLabels } from '../../corpus/labels/labels';
import { labelIn } from '../../corpus/labels/missing';
import type { CellEdit } from '../../corpus/table/edits';

export interface ColumnLabels {
  takesNa: boolean;
  /** The empty string for each unlabelled row. */
  labels: readonly string[];
  /** Worked out when first asked for. */
  counts?: ReadonlyMap<string, number>;
}

const byCells = new WeakMap<readonly string[], ColumnLabels>();

export function labelsOfCells(cells: readonly string[], takesNa: boolean): ColumnLabels {
  const cached = byCells.get(cells);
  if (cached?.takesNa === takesNa) return cached;
  // A column has few different values.
  const known = new Map<string, string>();
  const labels = cells.map(
    (cell) => known.get(cell) ?? (known.set(cell, labelIn(cell, takesNa)), labelIn(cell, takesNa)),
  );
  const found = { takesNa, labels };
  byCells.set(cells, found);
  return found;
}

export function countsOf(column: ColumnLabels): ReadonlyMap<string, number> {
  return (column.counts ??= countLabels(column.labels));
}

export function withEditedCells(before: readonly string[], edits: readonly CellEdit[]): readonly string[] {
  const after = before.slice();
  for (const { row, value } of edits) after[row] = value;
  const known = byCells.get(before);
  if (!known) return after;
  const [labels, counts] = [known.labels.slice(), new Map(countsOf(known))];
  const add = (label: string, step: number): void => {
    const count = (counts.get(label) ?? 0) + step;
    if (label !== '' && count > 0) counts.set(label, count);
    else counts.delete(label);
  };
  for (const { row, value } of edits) {
    add(labels[row], -1);
    add((labels[row] = labelIn(value, known.takesNa)), 1);
  }
  byCells.set(after, { takesNa: known.takesNa, labels, counts });
  return after;
}
