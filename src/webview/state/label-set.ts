// Edits of a whole class. They take no notice of the filter or the selection, and each is one step to undo.
import { batch } from '@preact/signals';
import { InputError } from '../../base/errors';
import type { LabelChange } from '../../corpus/labels/changes';
import { distinctColors } from '../../corpus/labels/colors';
import type { LabelDefinition } from '../../corpus/labels/definition';
import { digitKeys, noKey } from '../../corpus/labels/keys';
import { labelOf } from '../../corpus/labels/labels';
import type { LabelStyle } from '../../corpus/labels/styles';
import { foldName } from '../../formats/fold-name';
import type { EditRequest } from '../../protocol/requests';
import { editCells, labelsIn } from './corpus';
import { hiddenValues } from './filter';
import { hideToo } from './filtering';
import { columnsSharingLabels, isSameColumn, ownerOf } from './label-columns';
import { givenSoFar, rememberStyles, styles } from './labels';
import { reviseProposals } from './proposals';
import { current, update } from './store';
import { labelColumn, takesLabels, targets } from './targets';

export type LabelFields = Omit<LabelDefinition, 'column'>;

export interface LabelUse {
  column: string;
  rows: number[];
}

/** A label with a colour that none has had, and a free key: if possible one that the hand has not learnt. */
export function blankLabel(): LabelFields {
  const known = [...styles.value, ...givenSoFar()];
  const [color] = distinctColors(
    1,
    known.map((style) => style.color),
  );
  const freeAmong = (others: readonly { key: string }[]): string | undefined =>
    digitKeys.find((digit) => others.every(({ key }) => key !== digit));
  return { label: '', color, key: freeAmong(known) ?? freeAmong(styles.value) ?? '', description: '' };
}

/** The label that this name would be confused with. */
export function namesake(name: string, except?: string): LabelStyle | undefined {
  const others = styles.value.filter(({ label }) => label !== except);
  return (
    others.find(({ label }) => label === name) ??
    others.find(({ label }) => foldName(label) === foldName(name))
  );
}

export function rowsWith(label: string, column = labelColumn.value): number[] {
  const cells = labelsIn(column);
  return [...cells.keys()].filter((row) => cells[row] === label);
}

/** In the column being labelled, and in each other that shares the label and has it. */
export function usesOf(label: string): { own: LabelUse; others: LabelUse[] } {
  const [own, ...others] = [labelColumn.value, ...columnsSharingLabels(labelColumn.value)].map((column) => ({
    column,
    rows: rowsWith(label, column),
  }));
  return { own, others: others.filter(({ rows }) => rows.length > 0) };
}

/** Whether giving a label this name would join two classes, here or in another rater's column. */
export function isMerge(from: string, name: string): boolean {
  if (name === from || labelOf(name) === '') return false;
  return namesake(name, from)?.label === name || usesOf(name).others.length > 0;
}

export function addLabel(fields: LabelFields, { toTargets = false } = {}): void {
  assertNamed(fields.label);
  if (namesake(fields.label)?.label === fields.label)
    throw new InputError(`There is already a label "${fields.label}".`);
  const rows = toTargets && takesLabels.value ? targets.value : [];
  const cells = rows.map((row) => ({ row, column: labelColumn.value, value: fields.label }));
  commit(`Add the label ${fields.label}`, cells, restyled(undefined, fields));
  if (rows.length > 1) update({ isPickLabelled: true });
}

/** A new name goes into every column that shares the label. For a name that is in use, see `mergeLabel`. */
export function changeLabel(from: string, fields: LabelFields): void {
  assertNamed(fields.label);
  if (isMerge(from, fields.label)) throw new InputError(`There is already a label "${fields.label}".`);
  const changes = restyled(styleOf(from), fields);
  if (from === fields.label) return commit(`Change the label ${from}`, [], changes);
  const { own, others } = usesOf(from);
  relabel(`Rename ${from} to ${fields.label}`, { from, to: fields.label, uses: [own, ...others] }, changes);
}

/** Into the empty string, the label is removed. It stays listed while another rater's column has it. */
export function mergeLabel(from: string, to: string, { inOtherColumns = false } = {}): void {
  const { own, others } = usesOf(from);
  const isGone = inOtherColumns || others.length === 0;
  const style = styleOf(from);
  relabel(
    to === '' ? `Remove the label ${from}` : `Merge ${from} into ${to}`,
    { from, to, uses: inOtherColumns ? [own, ...others] : [own], isOwnOnly: !inOtherColumns },
    isGone ? [{ from: definitionOf(style) }] : [],
  );
}

function relabel(
  title: string,
  { from, to, uses, isOwnOnly }: { from: string; to: string; uses: LabelUse[]; isOwnOnly?: boolean },
  changes: LabelChange[],
): void {
  const own = labelColumn.value;
  const columns = isOwnOnly ? [own] : [own, ...columnsSharingLabels(own)];
  const cells = uses.flatMap(({ column, rows }) => rows.map((row) => ({ row, column, value: to })));
  batch(() => {
    // The other side of a clash is another rater's word too, and only a change of name may touch it.
    const renamed = changes.some((change) => change.to) ? { from, to, columns } : undefined;
    for (const column of renamed ? columns : []) if (hiddenValues(column).has(from)) hideToo(column, to);
    commit(title, cells, changes, renamed);
    reviseProposals((proposal, column) => {
      if (proposal.label !== from || !columns.some((name) => isSameColumn(name, column))) return proposal;
      return to === ''
        ? undefined
        : { ...proposal, label: to, relabelled: [...(proposal.relabelled ?? []), { title, from }] };
    });
    closeQueueOfLabels();
  });
}

/** What such a queue's keys write was worked out before the labels changed. */
export function closeQueueOfLabels(): void {
  if (current().queue?.reject) update({ queue: undefined });
}

/** Only what the user changed is written. A label whose key is taken gets the other's in return. */
function restyled(from: LabelStyle | undefined, fields: LabelFields): LabelChange[] {
  const key = fields.key.toLowerCase();
  const holder = styles.value.find((style) => key !== '' && style.key === key && style !== from);
  const changed: [LabelStyle | undefined, LabelFields][] = [[from, { ...fields, key }]];
  if (holder) changed.push([holder, { ...holder, key: from?.key ?? blankLabel().key }]);
  return changed.map(([old, now]) => {
    const before = old && definitionOf(old);
    // A name that another label has had is remembered with that one's key and colour, which an undo will need.
    const isReused = now.label !== old?.label && givenSoFar().some(({ label }) => label === now.label);
    const to: LabelDefinition = {
      label: now.label,
      description: now.description,
      column: before?.column ?? styles.value.at(0)?.listed?.column ?? ownerOf(labelColumn.value),
      color: before && !isReused && now.color === old.color ? before.color : now.color,
      key:
        before && !isReused && now.key === old.key ? before.key : now.key || (old || isReused ? noKey : ''),
    };
    return { from: before, to, shown: { ...to, key: now.key, color: now.color, listed: to } };
  });
}

function commit(
  title: string,
  cells: EditRequest['cells'],
  changes: (LabelChange & { shown?: LabelStyle })[],
  renamed?: EditRequest['renamed'],
): void {
  // The labels that only the data had are written too, so that the file is whole and colleagues get their keys.
  const unlisted = styles.value.filter(({ listed }) => !listed).map((style) => ({ to: definitionOf(style) }));
  batch(() => {
    rememberStyles(changes.flatMap(({ shown }) => shown ?? []));
    const labels = [...unlisted, ...changes.map(({ from, to }) => ({ from, to }))];
    editCells(title, cells, { labels, renamed });
  });
}

function definitionOf({ listed, ...shown }: LabelStyle): LabelDefinition {
  return listed ?? shown;
}

function styleOf(label: string): LabelStyle {
  const style = styles.value.find((other) => other.label === label);
  if (!style) throw new InputError(`There is no label "${label}" any more.`);
  return style;
}

function assertNamed(label: string): void {
  if (labelOf(label) === '') throw new InputError('A label needs a name, and "No label" means unlabelled.');
}
