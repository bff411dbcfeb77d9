import { batch } from '@preact/signals';
import { InputError } from '../../../base/errors';
import type { LabelChange } from '../../../corpus/labels/changes';
import type { LabelDefinition } from '../../../corpus/labels/label-set';
import { labelStyles } from '../../../corpus/labels/styles';
import { labelOf } from '../../../corpus/labels/labels';
import { foldName } from '../../../formats/fold-name';
import { editCells } from '../../state/corpus';
import { definitions, forgetLabel, labelColumn, labels, styles } from '../../state/labels';

/** A label with the next free colour and key. */
export function blankLabel(): LabelDefinition {
  const placeholder = '\0';
  const column = styles.value.at(0)?.column ?? labelColumn.value;
  const all = labelStyles(styles.value, column, [placeholder]);
  return { ...all[all.length - 1], label: '' };
}

/** The label that this name would be confused with. */
export function namesake(name: string, except?: LabelDefinition): LabelDefinition | undefined {
  const others = styles.value.filter(({ label }) => label !== except?.label);
  return (
    others.find(({ label }) => label === name) ??
    others.find(({ label }) => foldName(label) === foldName(name))
  );
}

/** Adds or changes a label. Given another label's name, it merges into that one. Either is one step to undo. */
export function saveLabel(
  from: LabelDefinition | undefined,
  to: LabelDefinition,
  alsoLabel: readonly number[] = [],
): void {
  if (labelOf(to.label) === '')
    throw new InputError('A label needs a name, and "No label" means unlabelled.');
  const isMerge = namesake(to.label, from)?.label === to.label;
  if (isMerge && !from) throw new InputError(`There is already a label "${to.label}".`);
  const keyHolder = styles.value.find(
    ({ key, label }) => key !== '' && key === to.key && label !== from?.label,
  );
  const changes: LabelChange[] = isMerge
    ? [{ from }]
    : [{ from, to }, ...(keyHolder ? [{ from: keyHolder, to: { ...keyHolder, key: from?.key ?? '' } }] : [])];
  const isRenamed = from !== undefined && from.label !== to.label;
  commit(
    isMerge ? 'Merge labels' : from ? 'Change label' : 'Add label',
    changes,
    isRenamed ? rowsWith(from.label) : alsoLabel,
    to.label,
  );
}

export function removeLabel(from: LabelDefinition): void {
  commit('Remove label', [{ from }], rowsWith(from.label), '');
}

export function rowsWith(label: string): number[] {
  const cells = labels.value;
  return [...cells.keys()].filter((row) => cells[row] === label);
}

function commit(title: string, changes: LabelChange[], rows: readonly number[], value: string): void {
  // The labels that only the data had are written too, so that the file is whole and their colours and keys last.
  const unlisted = styles.value.filter(
    (style) =>
      !definitions.value.some(({ label, column }) => label === style.label && column === style.column),
  );
  batch(() => {
    for (const { from, to } of changes) if (from && from.label !== to?.label) forgetLabel(from.label);
    const cells = rows.map((row) => ({ row, column: labelColumn.value, value }));
    editCells(title, cells, [...unlisted.map((to) => ({ to })), ...changes]);
  });
}
