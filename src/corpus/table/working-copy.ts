import { group } from 'd3-array';
import { tableFromShared, type SharedTable } from '../../formats/csv/shared';
import { foldName } from '../../formats/fold-name';
import { columnId, contourIds, speechIds, type ClashGroup } from '../compare/cell-groups';
import { findRenames } from '../compare/renames';
import { sameMeaning, Version } from '../compare/version';
import { checkColumns } from '../contours/checksum';
import { Corpus } from './corpus';
import type { Draft, Overlay } from './draft';
import { assertEditable, type CellEdit } from './edits';
import { cellsFor, type RowChange } from './row-changes';

/** An edit that names its row by key, so that it still means the same when the file has changed. */
export interface Change {
  key: string;
  column: string;
  from: string;
  to: string;
  /** The two values of the marked clash that it settles. It lapses with that clash. */
  answers?: string;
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
  /** The row's cells of one group must all be taken from one side. */
  group?: ClashGroup;
  /** It comes from git's conflict markers, and not from an unsaved edit. */
  isMarked?: boolean;
}

/** What an edit does to the clashes that are open. Without either, they all stay open. */
export interface ClashEffects {
  /** The user chose these values, having been shown both sides. */
  isAnswer?: boolean;
  /** The other side's label is renamed as well. */
  renamed?: { from: string; to: string; columns: string[] };
}

/** One edit, as it is undone and redone. */
export interface TableStep {
  changes: Change[];
  /** Without `after`, the edit settled the clash. */
  clashes: { key: string; column: string; before: OpenClash; after?: OpenClash }[];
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
  /** The clashes of the conflict markers as they were read, by place. */
  private readonly marked: Map<string, OpenClash>;
  private isSaved = false;
  /** Of the columns that others have renamed while the corpus was open, by their old ids. */
  private readonly newNames = new Map<string, string>();

  constructor(
    private readonly table: SharedTable,
    public clashes: OpenClash[] = [],
  ) {
    this.corpus = new Corpus(tableFromShared(table), table.name);
    this.marked = new Map(clashes.map((clash) => [placeOf(clash), clash]));
  }

  cell(row: number, column: string): string {
    return this.cellIn(this.edited, row, this.spelling(column));
  }

  /** Makes all of the edits or, if one cannot be made, none. A cell that clashes goes on doing so. */
  edit(edits: readonly CellEdit[]): Change[] {
    edits.forEach((edit) => assertEditable(this.corpus.table, edit));
    const changes: Change[] = [];
    for (const { row, column: asked, value } of edits) {
      const column = this.spelling(asked);
      const from = this.cell(row, column);
      this.set(row, column, value);
      if (from !== value) changes.push({ key: this.keyOf(row), column, from, to: value });
    }
    return changes;
  }

  /** As `edit`, with the clashes kept in step. */
  step(edits: readonly CellEdit[], { isAnswer, renamed }: ClashEffects = {}): TableStep {
    const changes = this.edit(edits);
    if (this.clashes.length === 0) return { changes, clashes: [] };
    const touched = new Set(edits.map(({ row, column }) => placeOf({ row, column: this.spelling(column) })));
    const renamedIn = new Set(renamed?.columns.map((column) => this.spelling(column)));
    const outcomes = this.clashes.map((before) => {
      const isTouched = touched.has(placeOf(before));
      let after = isTouched ? this.withCellValue(before) : before;
      if (renamed && renamedIn.has(before.column) && before.theirs === renamed.from)
        after = { ...after, theirs: renamed.to };
      return { before, after: isTouched && isAnswer ? undefined : after };
    });
    this.clashes = outcomes.flatMap(({ after }) => after ?? []);
    const clashes = outcomes
      .filter(({ before, after }) => before !== after)
      .map((outcome) => ({ ...outcome, key: this.keyOf(outcome.before.row), column: outcome.before.column }));
    return { changes, clashes };
  }

  /** Both leave the cells that someone else has changed since, and give the edits that they made. */
  redo({ changes, clashes }: TableStep): CellEdit[] {
    const edits = this.editsToRepeat(changes);
    this.edit(edits);
    for (const { key, before, after } of clashes) this.replaceClash(key, before, after);
    this.clashes = this.clashes.map((clash) => this.withCellValue(clash));
    return edits;
  }

  undo({ changes, clashes }: TableStep): CellEdit[] {
    const reversed = changes.map((change) => ({ ...change, from: change.to, to: change.from })).reverse();
    const edits = this.editsToRepeat(reversed);
    // Taking back the very edit that clashes leaves the other side's value, not the one that both began from.
    const causes = new Map(this.clashes.map((clash) => [placeOf(clash), clash]));
    for (const { key, column } of clashes) causes.delete(placeOf({ row: this.rowOf(key) ?? -1, column }));
    for (const edit of causes.size > 0 ? edits : []) {
      const clash = causes.get(placeOf(edit));
      if (clash?.base !== edit.value) continue;
      edit.value = clash.theirs;
      this.clashes = this.clashes.filter((other) => other !== clash);
    }
    // The rest of their contour comes back with it.
    const taken = new Set(
      edits.filter((edit) => causes.get(placeOf(edit))?.theirs === edit.value).map(({ row }) => row),
    );
    const rest = new Set(
      this.clashes.filter((clash) => clash.group && !clash.isMarked && taken.has(clash.row)),
    );
    for (const { row, column, theirs } of rest) edits.push({ row, column, value: theirs });
    this.clashes = this.clashes.filter((clash) => !rest.has(clash));
    this.edit(edits);
    for (const { key, before, after } of clashes) this.replaceClash(key, after, before);
    this.clashes = this.clashes.map((clash) => this.withCellValue(clash));
    return edits;
  }

  rowsOf(cells: readonly { key: string }[]): number[] {
    return cells.flatMap(({ key }) => this.rowOf(key) ?? []);
  }

  /** What it takes to remove a row, and to bring it back as it now is. */
  removalOf(row: number): RowChange {
    const { table } = this.corpus;
    assertEditable(table, { row, value: '' });
    return {
      key: this.keyOf(row),
      isPresent: false,
      cells: cellsFor(this.corpus, (name, index) => (name ? this.cell(row, name) : table.cell(row, index))),
      after: row > 0 ? this.keyOf(row - 1) : undefined,
    };
  }

  /** Goes back to the file as it was last read or saved. */
  discardEdits(): CellEdit[] {
    const edits = this.unsavedChanges().map(({ key, column }) => {
      const row = this.rowOf(key) ?? -1;
      return { row, column, value: this.cellIn(this.saved, row, column) };
    });
    this.edit(edits);
    this.clashes = [];
    this.marked.clear();
    return edits;
  }

  /** Spares `carryOver` a look at every row's key. `movedRows` leads from the other version's rows to these. */
  learnRowsFrom(other: WorkingCopy, movedRows: Int32Array): void {
    for (const [key, row] of other.editedRows)
      if (movedRows[row] >= 0) this.editedRows.set(key, movedRows[row]);

    const oldRows = new Int32Array(this.corpus.rowCount).fill(-1);
    movedRows.forEach((row, oldRow) => row >= 0 && (oldRows[row] = oldRow));
    const now = new Version(this.corpus);
    const renames = findRenames(new Version(other.corpus), now, oldRows);
    const renamed = new Map(Array.from(renames, ([id, oldId]) => [oldId, now.name(id)]));
    for (const [oldId, name] of other.newNames) this.newNames.set(oldId, renamed.get(columnId(name)) ?? name);
    for (const [oldId, name] of renamed) this.newNames.set(oldId, name);
  }

  /** Takes over the unsaved changes of another version of the file, and returns those that fit no row. */
  carryOver(changes: readonly Change[]): Change[] {
    const orphaned: Change[] = [];
    // Conflict markers in the file have opened these.
    const marked = new Map(this.clashes.map((clash) => [placeOf(clash), clash]));
    const found: OpenClash[] = [];
    const contested = this.contestedContours(changes);
    for (const change of changes) {
      const { key, from, to, answers } = change;
      const [row, column] = [this.rowOf(key), this.nameNow(change.column)];
      const clash = row === undefined ? undefined : marked.get(placeOf({ row, column }));
      if (answers !== undefined && (!clash || answers !== valuesOf(clash))) continue;
      const isOfContour = speechIds.includes(columnId(column));
      const isWithContour = contested.has(key) && isOfContour;
      // Any other cell that is back at its base comes from an open clash, which must stay open.
      if (from === to && answers === undefined && row !== undefined && isOfContour && !isWithContour)
        continue;
      const theirs = row === undefined ? '' : this.cell(row, column);
      if (row === undefined || !this.tryEdit({ row, column, value: to })) {
        orphaned.push(change);
        continue;
      }
      if (clash) {
        if (answers !== undefined) marked.delete(placeOf(clash));
      } else if (theirs !== to && (isWithContour || theirs !== from))
        found.push({ row, column, base: from, ours: to, theirs, ...(isWithContour && { group: 'contour' }) });
    }
    this.clashes = [...Array.from(marked.values(), (clash) => this.withCellValue(clash)), ...found];
    return orphaned;
  }

  /** What a save would change. An open clash keeps its old base, so that it clashes again if carried over. */
  unsavedChanges(): Change[] {
    const bases = new Map(this.clashes.map((clash) => [placeOf(clash), clash.base]));
    const changes: Change[] = [];
    for (const [column, values] of this.edited) {
      for (const row of new Set([...values.keys(), ...(this.saved.get(column)?.keys() ?? [])])) {
        const [onDisk, to] = [this.cellIn(this.saved, row, column), this.cellIn(this.edited, row, column)];
        if (onDisk !== to)
          changes.push({
            key: this.keyOf(row),
            column,
            from: bases.get(placeOf({ row, column })) ?? onDisk,
            to,
          });
      }
    }
    return this.withAnswers([...changes, ...this.restOfContours(changes)]);
  }

  /** Later edits do not change it. */
  draft(): Draft {
    const edits = new Map(Array.from(this.edited, ([column, values]) => [column, new Map(values)]));
    return { table: this.table, edits };
  }

  /** Edits made while `write` is under way stay unsaved. */
  async save(write: (draft: Draft) => Promise<void>, draft = this.draft()): Promise<void> {
    await write(draft);
    this.saved = draft.edits;
    this.isSaved = true;
  }

  /** The cells that go with an edited contour, as changes that change nothing. */
  private restOfContours(changes: readonly Change[]): Change[] {
    const columns = this.corpus.table.columns.filter((column) => speechIds.includes(columnId(column)));
    const speech = new Set([...this.edited.keys()].filter((column) => speechIds.includes(columnId(column))));
    const edited = group(
      changes.filter(({ column }) => speech.has(column)),
      ({ key }) => key,
    );
    return [...edited].flatMap(([key, own]) => {
      const row = this.rowOf(key) ?? -1;
      if (row < 0 || !own.some(({ column }) => contourIds.includes(columnId(column)))) return [];
      return columns
        .filter((column) => own.every((change) => change.column !== column))
        .map((column) => ({ key, column, from: this.cell(row, column), to: this.cell(row, column) }));
    });
  }

  /** To keep one's own value is a choice too, though it changes no cell. */
  private withAnswers(changes: Change[]): Change[] {
    if (this.isSaved || this.marked.size === 0) return changes;
    const open = new Set(this.clashes.map(placeOf));
    const answered = new Map([...this.marked].filter(([place]) => !open.has(place)));
    return [
      ...changes.filter(({ key, column }) => !answered.has(placeOf({ row: this.rowOf(key) ?? -1, column }))),
      ...Array.from(answered.values(), (clash) => ({
        key: this.keyOf(clash.row),
        column: clash.column,
        from: clash[sideInCell(clash)],
        to: this.cell(clash.row, clash.column),
        answers: valuesOf(clash),
      })),
    ];
  }

  /** The keys of the rows whose contour has an unsaved edit, and is now another in the file as well. */
  private contestedContours(changes: readonly Change[]): Set<string> {
    const ids = new Map(
      [...new Set(changes.map(({ column }) => column))].map((column) => [column, columnId(column)]),
    );
    const contested = changes.filter(({ key, column, from, to, answers }) => {
      const id = ids.get(column) ?? '';
      if (answers !== undefined || !contourIds.includes(id) || checkColumns.includes(id)) return false;
      const row = this.rowOf(key);
      return row !== undefined && ![from, to].some((value) => sameMeaning(id, value, this.cell(row, column)));
    });
    return new Set(contested.map(({ key }) => key));
  }

  private editsToRepeat(changes: readonly Change[]): CellEdit[] {
    return changes.flatMap(({ key, column: old, from, to }) => {
      const [row, column] = [this.rowOf(key), this.nameNow(old)];
      return row !== undefined && this.cell(row, column) === from ? [{ row, column, value: to }] : [];
    });
  }

  /** The side that the cell holds follows the cell. */
  private withCellValue(clash: OpenClash): OpenClash {
    const [side, value] = [sideInCell(clash), this.cell(clash.row, clash.column)];
    return clash.row < 0 || clash[side] === value ? clash : { ...clash, [side]: value };
  }

  /** Unless the other side has changed the cell again since. */
  private replaceClash(key: string, from: OpenClash | undefined, to: OpenClash | undefined): void {
    const [row, column] = [this.rowOf(key), (from ?? to)?.column];
    const open = this.clashes.find((clash) => clash.row === row && clash.column === column);
    if (row === undefined || open?.theirs !== from?.theirs) return;
    // A merge that was given up, or finished elsewhere, has no clashes to reopen.
    if (to?.isMarked && !this.marked.has(placeOf({ row, column: to.column }))) return;
    if (to && !open && this.cell(row, to.column) !== to[sideInCell(to)]) return;
    this.clashes = open
      ? this.clashes.flatMap((clash) => (clash !== open ? clash : to ? { ...to, row } : []))
      : [...this.clashes, ...(to ? [{ ...to, row }] : [])];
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

  private nameNow(column: string): string {
    const isGone = this.newNames.size > 0 && this.indexOf(column) < 0;
    return this.spelling((isGone && this.newNames.get(columnId(column))) || column);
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

function placeOf({ row, column }: { row: number; column: string }): string {
  return `${row} ${column}`;
}

function valuesOf({ ours, theirs }: OpenClash): string {
  return [ours, theirs].sort().join('\0');
}

function sideInCell({ removedBy }: OpenClash): 'ours' | 'theirs' {
  return removedBy === 'ours' ? 'theirs' : 'ours';
}
