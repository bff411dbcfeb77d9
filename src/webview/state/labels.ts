import { computed, signal } from '@preact/signals';
import type { LabelDefinition } from '../../corpus/labels/label-set';
import { labelStyles, unlabelledColor } from '../../corpus/labels/styles';
import { countLabels, defaultLabelColumn, labelOf } from '../../corpus/labels/labels';
import { column, editCells } from './corpus';
import { preference } from './preferences';

/** The rows of labels.csv, with unsaved changes. */
export const definitions = signal<readonly LabelDefinition[]>([]);
/** The column that keys and clicks label. */
export const labelColumn = preference('labelColumn', defaultLabelColumn);

const labelCells = computed(() => column(labelColumn.value));
/** For each row; empty if it is unlabelled. */
export const labels = computed(() => {
  // Each key press runs this on every row, and a column has few different values.
  const known = new Map<string, string>();
  return labelCells.value.map((cell) => known.get(cell) ?? (known.set(cell, labelOf(cell)), labelOf(cell)));
});
export const labelCounts = computed(() => countLabels(labels.value));

/** A label stays listed after its last use. Otherwise the others' keys and colours would shift in mid-work. */
const seenLabels = new Map<string, Set<string>>();

export function forgetLabel(label: string): void {
  seenLabels.get(labelColumn.value)?.delete(label);
}

export const styles = computed(() => {
  const seen = new Set([...(seenLabels.get(labelColumn.value) ?? []), ...labelCounts.value.keys()]);
  seenLabels.set(labelColumn.value, seen);
  return labelStyles(definitions.value, labelColumn.value, seen);
});

const colors = computed(() => new Map(styles.value.map(({ label, color }) => [label, color])));

export function colorOfLabel(label: string): string {
  return colors.value.get(label) ?? unlabelledColor;
}

/** One step to undo. An empty label clears. */
export function setLabel(rows: readonly number[], label: string): void {
  const changed = rows.filter((row) => labels.value[row] !== label);
  const cells = changed.map((row) => ({ row, column: labelColumn.value, value: label }));
  if (cells.length > 0) editCells(label === '' ? 'Clear label' : `Label ${label}`, cells);
}
