import { signal } from '@preact/signals';
import { labelOf } from '../../../corpus/labels/labels';
import { column, editCells, hasColumn } from '../../state/corpus';
import { compareAgain, type Change } from './state';

/** The changes that the user has heard, as they were then, by `placeOf`. */
const verdicts = signal<ReadonlyMap<string, { change: Change; isKept: boolean }>>(new Map());

export function placeOf({ row, column }: Change): string {
  return `${row}\0${column}`;
}

/** No longer so once the cell holds yet another value. */
export function isKept(change: Change): boolean {
  const verdict = verdicts.value.get(placeOf(change));
  return verdict?.isKept === true && verdict.change.new === change.new;
}

/** The change as it was when it was reverted, unless its cells have been edited since. */
export function revertedAt(place: Change): Change | undefined {
  const { change, isKept } = verdicts.value.get(placeOf(place)) ?? {};
  const isOld = (part: Change): boolean =>
    !hasColumn(part.column) || labelOf(column(part.column)[part.row]) === labelOf(part.old);
  return change && !isKept && partsOf(change).every(isOld) ? change : undefined;
}

/** Also brings back a change that was reverted. */
export function keep(change: Change): void {
  const reverted = revertedAt(change);
  if (reverted) write('Keep', [reverted], 'new');
  note([reverted ?? change], true);
}

export function revert(changes: readonly Change[]): void {
  if (changes.some(({ kind }) => kind === 'row'))
    throw new Error('This row has too many cells. Mend it in a text editor.');
  const standing = changes.map((change) => revertedAt(change) ?? change);
  write('Revert', standing, 'old');
  note(standing, false);
}

export function forgetVerdicts(): void {
  verdicts.value = new Map();
}

export function renumberVerdicts(movedRows: Int32Array | undefined): void {
  const moved = [...verdicts.peek().values()]
    .map(({ change, isKept }) => ({ change: renumbered(change, movedRows), isKept }))
    .filter(({ change }) => change.row >= 0);
  verdicts.value = new Map(moved.map((verdict) => [placeOf(verdict.change), verdict]));
}

/** Its row is -1 if that is gone. */
export function renumbered(change: Change, movedRows: Int32Array | undefined): Change {
  const row = movedRows?.[change.row] ?? -1;
  return { ...change, row, parts: change.parts?.map((part) => ({ ...part, row })) };
}

function partsOf(change: Change): Change[] {
  return change.parts ?? [change];
}

function write(title: string, changes: readonly Change[], side: 'old' | 'new'): void {
  editCells(
    title,
    changes.flatMap(partsOf).map((part) => ({ row: part.row, column: part.column, value: part[side] })),
  );
  if (changes.some(({ kind }) => kind === 'list')) compareAgain();
}

function note(changes: readonly Change[], isKept: boolean): void {
  const noted = new Map(verdicts.value);
  for (const change of changes) noted.set(placeOf(change), { change, isKept });
  verdicts.value = noted;
}
