import { tableFromShared, type SharedTable } from '../../formats/csv/shared';
import { foldName } from '../../formats/fold-name';
import { Corpus } from './corpus';
import type { Draft, Overlay } from './draft';
import { assertEditable, type CellEdit } from './edits';

/** An edit that names its row by key, so that it still means the same when the file has changed. */
export interface Change {
  key: string;
  column: string;
  from: string;
  to: string;
}

/** A cell that two sides changed in different ways. The cell holds `ours` until the user decides. */
export interface OpenClash {
  row: number;
  column: string;
  base: string;
  ours: string;
  theirs: string;
  /** This side removed the row. The cell then holds the other side's value. */
  removedBy?: 'ours' | 'theirs';
}

/** The header is row -1. No file is named this. */
const headerKey = '\0header';

/**
 * A corpus as it was read, and the edits since. The table stays the same across saves, so undoing an
 * edit gives back the very bytes that were read, quoting included.
 */
export class WorkingCopy {
  readonly corpus: Corpus;
  private readonly edited: Overlay = new Map();
  private saved: Overlay = new Map();
  /** With these, a row's key is known without working out every row's, which is slow in a large corpus. */
  twinKeys?: ReadonlyMap<number, string>;
  private readonly editedRows = new Map<string, number>();
  private readonly columnIndices = new Map<string, number>();

  constructor(
    private readonly table: SharedTable,
    public clashes: OpenClash[] = [],
  ) {
    this.corpus = new Corpus(tableFromShared(table), table.name);
  }

  cell(row: number, column: string): string {
    return this.cellIn(this.edited, row, this.spelling(column));
  }

  /** Makes all of the edits or, if one cannot be made, none. An edit to a clashing cell settles the clash. */
  edit(edits: readonly CellEdit[]): Change[] {
    edits.forEach((edit) => assertEditable(this.corpus.table, edit));
    const changes: Change[] = [];
    for (const { row, column: asked, value } of edits) {
      const column = this.spelling(asked);
      const from = this.cell(row, column);
      this.set(row, column, value);
      if (from !== value) changes.push({ key: this.keyOf(row), column, from, to: value });
    }
    if (this.clashes.length > 0) {
      const touched = new Set(edits.map(({ row, column }) => `${row} ${this.spelling(column)}`));
      this.clashes = this.clashes.filter(({ row, column }) => !touched.has(`${row} ${column}`));
    }
    return changes;
  }

  /** The edits that repeat these changes, leaving out cells that someone else has changed since. */
  editsToRedo(changes: readonly Change[]): CellEdit[] {
    return changes.flatMap(({ key, column, from, to }) => {
      const row = this.rowOf(key);
      return row !== undefined && this.cell(row, column) === from ? [{ row, column, value: to }] : [];
    });
  }

  /** Taking back an edit that clashes leaves the other side's value, not the one that both began from. */
  editsToUndo(changes: readonly Change[]): CellEdit[] {
    const theirs = new Map(this.clashes.map((clash) => [`${clash.row} ${clash.column}`, clash.theirs]));
    const reversed = changes.map((change) => ({ ...change, from: change.to, to: change.from })).reverse();
    return this.editsToRedo(reversed).map((edit) => ({
      ...edit,
      value: theirs.get(`${edit.row} ${edit.column}`) ?? edit.value,
    }));
  }

  /** Spares `carryOver` a look at every row's key. `movedRows` leads from the other version's rows to these. */
  learnRowsFrom(other: WorkingCopy, movedRows: Int32Array): void {
    for (const [key, row] of other.editedRows)
      if (movedRows[row] >= 0) this.editedRows.set(key, movedRows[row]);
  }

  /** Takes over the unsaved changes of another version of the file, and returns those that fit no row. */
  carryOver(changes: readonly Change[]): Change[] {
    const homeless: Change[] = [];
    for (const change of changes) {
      const row = this.rowOf(change.key);
      const theirs = row === undefined ? '' : this.cell(row, change.column);
      if (row === undefined || !this.tryEdit({ row, column: change.column, value: change.to }))
        homeless.push(change);
      else if (theirs !== change.from && theirs !== change.to) {
        this.clashes.push({
          row,
          column: this.spelling(change.column),
          base: change.from,
          ours: change.to,
          theirs,
        });
      }
    }
    return homeless;
  }

  /** What a save would change. An open clash keeps its old base, so that it clashes again if carried over. */
  unsavedChanges(): Change[] {
    const bases = new Map(this.clashes.map(({ row, column, base }) => [`${row} ${column}`, base]));
    const changes: Change[] = [];
    for (const [column, values] of this.edited) {
      for (const row of new Set([...values.keys(), ...(this.saved.get(column)?.keys() ?? [])])) {
        const [onDisk, to] = [this.cellIn(this.saved, row, column), this.cellIn(this.edited, row, column)];
        if (onDisk !== to)
          changes.push({ key: this.keyOf(row), column, from: bases.get(`${row} ${column}`) ?? onDisk, to });
      }
    }
    return changes;
  }

  /** Later edits do not change it. */
  draft(): Draft {
    const edits = new Map(Array.from(this.edited, ([column, values]) => [column, new Map(values)]));
    return { table: this.table, edits };
  }

  /** Edits made while `write` is under way stay unsaved. */
  async save(write: (draft: Draft) => Promise<void>): Promise<void> {
    const draft = this.draft();
    await write(draft);
    this.saved = draft.edits;
  }

  private tryEdit(edit: CellEdit): boolean {
    try {
      this.edit([edit]);
      return true;
    } catch {
      return false;
    }
  }

  private set(row: number, column: string, value: string): void {
    const values = this.edited.get(column) ?? new Map<number, string>();
    this.edited.set(column, values);
    if (value === this.corpus.table.cell(row, this.indexOf(column))) values.delete(row);
    else values.set(row, value);
  }

  private cellIn(overlay: Overlay, row: number, column: string): string {
    return overlay.get(column)?.get(row) ?? this.corpus.table.cell(row, this.indexOf(column));
  }

  /** The name as the file, or the first edit of a new column, spells it. */
  spelling(column: string): string {
    const index = this.indexOf(column);
    if (index >= 0) return this.corpus.table.columns[index];
    return [...this.edited.keys()].find((name) => foldName(name) === foldName(column)) ?? column;
  }

  private indexOf(column: string): number {
    const index = this.columnIndices.get(column) ?? this.corpus.table.find(column);
    this.columnIndices.set(column, index);
    return index;
  }

  private keyOf(row: number): string {
    if (row < 0) return headerKey;
    const key = this.twinKeys ? (this.twinKeys.get(row) ?? this.corpus.plainKey(row)) : this.corpus.keys[row];
    this.editedRows.set(key, row);
    return key;
  }

  private rowOf(key: string): number | undefined {
    return key === headerKey ? -1 : (this.editedRows.get(key) ?? this.corpus.rowOf(key));
  }
}
