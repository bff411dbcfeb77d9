import { foldName } from '../../formats/fold-name';
import type { LabelDefinition } from './label-set';

/** Adds a label if there is only `to`, removes it if there is only `from`, and otherwise changes it in place. */
export interface LabelChange {
  from?: LabelDefinition;
  to?: LabelDefinition;
}

/** Whatever else an item holds stays with it through a change. */
export function applyLabelChanges<Item extends LabelDefinition>(
  definitions: readonly Item[],
  changes: readonly LabelChange[],
): (Partial<Item> & LabelDefinition)[] {
  const result: (Partial<Item> & LabelDefinition)[] = [...definitions];
  const indexOf = (wanted?: LabelDefinition): number =>
    result.findIndex(
      ({ label, column }) => label === wanted?.label && foldName(column) === foldName(wanted.column),
    );
  for (const { from, to } of changes) {
    const index = indexOf(from) >= 0 ? indexOf(from) : indexOf(to);
    if (to && index >= 0) result[index] = { ...result[index], ...changedFields(from, to) };
    else if (to) result.push(to as Partial<Item> & LabelDefinition);
    else if (index >= 0) result.splice(index, 1);
  }
  return result;
}

export function reversedLabelChanges(changes: readonly LabelChange[]): LabelChange[] {
  return changes.map(({ from, to }) => ({ from: to, to: from })).reverse();
}

/** Only these are set, so that a change does not undo what someone else did to the label's other fields. */
function changedFields(from: LabelDefinition | undefined, to: LabelDefinition): Partial<LabelDefinition> {
  return Object.fromEntries(
    Object.entries(to).filter(([field, value]) => from?.[field as keyof LabelDefinition] !== value),
  );
}
