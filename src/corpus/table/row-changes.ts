import type { Corpus } from './corpus';
import { applyEdits, type ColumnReference, type NewRow } from './edits';

/** A row that is to be in the corpus, or not. It holds all that it takes to do the opposite. */
export interface RowChange {
  key: string;
  isPresent: boolean;
  cells: [column: ColumnReference, value: string][];
  /** The key of the row that it follows. Undefined for the first. */
  after?: string;
  /** It settles a clash, and lapses with the merge. */
  isAnswer?: boolean;
}

/** A row's cells for this corpus's columns. `read` is given each one's name, which may be empty, and index. */
export function cellsFor(
  { table }: Corpus,
  read: (name: string, index: number) => string,
): RowChange['cells'] {
  return table.columns.flatMap((name, index): RowChange['cells'] => {
    const isNamed = name !== '' && table.columns.indexOf(name) === table.columns.lastIndexOf(name);
    return [[isNamed ? name : index, read(isNamed ? name : '', index)]];
  });
}

/** Doing a change and then its opposite leaves none, and so the very bytes that were read. */
export function withRowChanges(unsaved: readonly RowChange[], changes: readonly RowChange[]): RowChange[] {
  const byKey = new Map(unsaved.map((change) => [change.key, change]));
  for (const change of changes) {
    if (byKey.get(change.key)?.isPresent === !change.isPresent) byKey.delete(change.key);
    else byKey.set(change.key, change);
  }
  return [...byKey.values()];
}

export function oppositeOf(change: RowChange): RowChange {
  return { ...change, isPresent: !change.isPresent, isAnswer: false };
}

/** Whether the corpus is not yet as the change would have it. */
export function isPending(corpus: Corpus, { key, isPresent }: RowChange): boolean {
  return (corpus.rowOf(key) !== undefined) !== isPresent;
}

/** The changes must be pending. A row whose predecessor is gone goes last. */
export function applyRowChanges(corpus: Corpus, changes: readonly RowChange[]): Uint8Array {
  const { table } = corpus;
  const anchors = new Map<string | undefined, number | undefined>([[undefined, -1]]);
  const addRows: NewRow[] = [];
  for (const { key, cells, after } of changes.filter(({ isPresent }) => isPresent)) {
    const anchor = anchors.has(after) ? anchors.get(after) : corpus.rowOf(after ?? '');
    const fitting = cells.filter(([column, value]) =>
      typeof column === 'number' ? column < table.columns.length : value !== '',
    );
    addRows.push({ values: new Map(fitting), after: anchor });
    anchors.set(key, anchor);
  }
  const removeRows = changes.flatMap(({ key, isPresent }) => (isPresent ? [] : (corpus.rowOf(key) ?? [])));
  return applyEdits(table, { addRows, removeRows });
}
