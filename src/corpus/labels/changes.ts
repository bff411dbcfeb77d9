import { foldName } from '../../formats/fold-name';
import { labelFields, type LabelDefinition } from './definition';

/** Adds a label if there is only `to`, removes it if there is only `from`, and otherwise changes it in place. */
export interface LabelChange {
  from?: LabelDefinition;
  to?: LabelDefinition;
  /** Where among the labels it goes if it is added, or was if it is removed. By default last. */
  place?: number;
}

/** Whatever else an item holds stays with it through a change. */
export function applyLabelChanges<Item extends LabelDefinition>(
  definitions: readonly Item[],
  changes: readonly LabelChange[],
): (Partial<Item> & LabelDefinition)[] {
  const result: (Partial<Item> & LabelDefinition)[] = [...definitions];
  for (const { from, to, place = Infinity } of changes) {
    const index = indexIn(result, from) >= 0 ? indexIn(result, from) : indexIn(result, to);
    if (to && index >= 0) result[index] = { ...result[index], ...changedFields(from, to) };
    else if (to) result.splice(place, 0, to as Partial<Item> & LabelDefinition);
    else if (index >= 0) result.splice(index, 1);
  }
  return result;
}

/** The changes as they really fall on these definitions, with all that is needed to take them back. */
export function settledChanges(
  definitions: readonly LabelDefinition[],
  changes: readonly LabelChange[],
): LabelChange[] {
  return eachInTurn(definitions, changes, (current, { from, to }) => {
    const place = indexIn(current, from) >= 0 ? indexIn(current, from) : indexIn(current, to);
    if (place < 0) return to && { to };
    return { from: current[place], to: to && { ...current[place], ...changedFields(from, to) }, place };
  });
}

/** The part of earlier changes that can be made again without overruling what someone has changed since. */
export function repeatableChanges(
  definitions: readonly LabelDefinition[],
  changes: readonly LabelChange[],
): LabelChange[] {
  return eachInTurn(definitions, changes, (current, { from, to, place }) => {
    if (!from) return indexIn(current, to) < 0 ? { to, place } : undefined;
    const now = current[indexIn(current, from)] as LabelDefinition | undefined;
    if (!now) return undefined;
    const untouched = labelFields.filter((field) => now[field] === from[field]);
    if (!to) return untouched.length === labelFields.length ? { from } : undefined;
    if (to.label !== from.label && indexIn(current, to) >= 0) return { from };
    return { from: now, to: { ...now, ...Object.fromEntries(untouched.map((field) => [field, to[field]])) } };
  });
}

export function reversedLabelChanges(changes: readonly LabelChange[]): LabelChange[] {
  return changes.map(({ from, to, place }) => ({ from: to, to: from, place })).reverse();
}

export function indexIn(definitions: readonly LabelDefinition[], wanted?: LabelDefinition): number {
  return definitions.findIndex(
    ({ label, column }) => label === wanted?.label && foldName(column) === foldName(wanted.column),
  );
}

/** Each change is judged on what those before it have left. */
function eachInTurn(
  definitions: readonly LabelDefinition[],
  changes: readonly LabelChange[],
  judge: (current: readonly LabelDefinition[], change: LabelChange) => LabelChange | undefined,
): LabelChange[] {
  let current = definitions;
  return changes.flatMap((change) => {
    const judged = judge(current, change);
    if (judged) current = applyLabelChanges(current, [judged]);
    return judged ?? [];
  });
}

/** Only these are set, so that a change does not undo what someone else did to the label's other fields. */
function changedFields(from: LabelDefinition | undefined, to: LabelDefinition): Partial<LabelDefinition> {
  return Object.fromEntries(
    labelFields.filter((field) => from?.[field] !== to[field]).map((field) => [field, to[field]]),
  );
}
