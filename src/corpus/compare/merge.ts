import { InputError } from '../../base/errors';
import { parseTable } from '../../formats/csv/read';
import { parseCorpus, type Corpus } from '../table/corpus';
import { applyEdits, overlongError, removeColumns, type ColumnReference, type NewRow } from '../table/edits';
import { alignRows, type RowTriple } from './align';
import { rowChanges } from './diff';
import { isNamed, sameMeaning, Version } from './version';

/** A cell that both sides changed, each in its own way. */
export interface Clash {
  /** Of the merged corpus. */
  key: string;
  column: string;
  base: string;
  ours: string;
  theirs: string;
  /** This side removed the row, and its value is empty. The merged corpus keeps the other side's row. */
  removedBy?: 'ours' | 'theirs';
}

export interface Merge {
  /** Our file with their changes spliced in, and our value in each cell that clashes. */
  bytes: Uint8Array;
  clashes: Clash[];
}

/** With no `base`, whatever only one side has is taken to be new, and two different values clash. */
export function mergeCorpora(base: Corpus | undefined, ours: Corpus, theirs: Corpus): Merge {
  const merger = new Merger(base && new Version(base), new Version(ours), new Version(theirs));
  alignRows(base, ours, theirs).forEach((rows) => merger.mergeRow(rows));
  return merger.finish();
}

/** Walks the rows in their merged order, and gathers the edits that bring their changes into our file. */
class Merger {
  private readonly cells: { row: number; column: ColumnReference; value: string }[] = [];
  private readonly addRows: NewRow[] = [];
  private readonly removeRows: number[] = [];
  private readonly clashes: (Omit<Clash, 'key'> & { row: number })[] = [];
  /** Columns that they removed, and that go unless we have changed something in them. */
  private readonly doomedColumns: Set<string>;
  private readonly columns: string[];
  private lastOfOurs = -1;
  private mergedCount = 0;

  constructor(
    private readonly base: Version | undefined,
    private readonly ours: Version,
    private readonly theirs: Version,
  ) {
    this.columns = [...new Set([...ours.columns, ...theirs.columns])];
    this.doomedColumns = new Set(ours.columns.filter((id) => isNamed(id) && this.removed(theirs, id)));
  }

  mergeRow(rows: RowTriple): void {
    if (rows.ours >= 0) this.lastOfOurs = rows.ours;
    const kept = rows.ours >= 0 && rows.theirs >= 0 ? this.mergeShared(rows) : this.mergeLone(rows);
    if (kept) this.mergedCount++;
  }

  finish(): Merge {
    const { ours, theirs, cells, addRows, removeRows } = this;
    const addColumns = theirs.columns
      .filter((id) => isNamed(id) && !ours.has(id) && !this.removed(ours, id))
      .map((id) => theirs.name(id));
    for (const { column } of this.clashes) addColumns.push(column);
    let bytes = applyEdits(ours.table, { cells, addColumns, addRows, removeRows });
    if (this.doomedColumns.size > 0) {
      const doomed = Array.from(this.doomedColumns, (id) => ours.index(id));
      bytes = removeColumns(parseTable(bytes, ours.corpus.path, ['file']), doomed);
    }
    const keys = this.clashes.length > 0 ? parseCorpus(bytes, ours.corpus.path).keys : [];
    return { bytes, clashes: this.clashes.map(({ row, ...clash }) => ({ key: keys[row], ...clash })) };
  }

  private mergeShared(rows: RowTriple): true {
    const { base, ours, theirs } = this;
    const theyKept = base && rows.base >= 0 && base.hasSameText(rows.base, theirs, rows.theirs);
    if (theyKept || ours.hasSameText(rows.ours, theirs, rows.theirs)) return true;
    if (ours.isOverlong(rows.ours) || theirs.isOverlong(rows.theirs) || base?.isOverlong(rows.base)) {
      this.mergeOverlong(rows);
    } else for (const id of this.columns) this.mergeCell(rows, id);
    return true;
  }

  private mergeCell(rows: RowTriple, id: string): void {
    const base = this.base?.cell(rows.base, id) ?? '';
    const [ours, theirs] = [this.ours.cell(rows.ours, id), this.theirs.cell(rows.theirs, id)];
    if (sameMeaning(id, ours, theirs)) return;
    // To remove a column is to change each of its cells, the empty ones too.
    const weChanged = this.removed(this.ours, id) || !sameMeaning(id, base, ours);
    const theyChanged = this.removed(this.theirs, id) || !sameMeaning(id, base, theirs);
    if (weChanged && theyChanged) this.clash(id, { base, ours, theirs });
    else if (theyChanged && !this.removed(this.theirs, id)) {
      this.cells.push({ row: rows.ours, column: this.reference(id), value: theirs });
    }
  }

  /** Such a row merges only whole: where one side mended it and the other left it alone. */
  private mergeOverlong(rows: RowTriple): void {
    const { ours, theirs } = this;
    const isOld = (side: Version, row: number): boolean =>
      this.base !== undefined && rows.base >= 0 && rowChanges(this.base, rows.base, side, row).length === 0;
    if (isOld(theirs, rows.theirs) || rowChanges(ours, rows.ours, theirs, rows.theirs).length === 0) return;
    if (!isOld(ours, rows.ours) && !theirs.isOverlong(rows.theirs)) {
      throw new InputError(
        `${ours.table.place(rows.ours)}: both sides changed a row that had too many cells.`,
      );
    }
    this.removeRows.push(rows.ours);
    this.addTheirRow(rows.theirs);
  }

  /** A row that one side added or removed. Says whether the merged file has it. */
  private mergeLone(rows: RowTriple): boolean {
    const other = rows.ours < 0 ? 'ours' : 'theirs';
    const [side, row] = rows.ours < 0 ? [this.theirs, rows.theirs] : [this.ours, rows.ours];
    const { base } = this;
    const isNew = !base || rows.base < 0;
    const changes = isNew ? [] : rowChanges(base, rows.base, side, row);
    if (changes[0]?.kind === 'row') throw overlongError(side.table, row);
    if (!isNew && changes.length === 0) {
      if (rows.ours >= 0) this.removeRows.push(rows.ours);
      return false;
    }

    for (const id of side.columns) {
      const [old, value] = [base?.cell(rows.base, id) ?? '', side.cell(row, id)];
      if (sameMeaning(id, old, value)) continue;
      const values = { base: old, ours: '', theirs: '', [other === 'ours' ? 'theirs' : 'ours']: value };
      if (!isNew) this.clash(id, { ...values, removedBy: other });
      else if (this.removed(this[other], id)) this.clash(id, values);
    }
    if (rows.ours < 0) this.addTheirRow(row);
    return true;
  }

  private addTheirRow(row: number): void {
    const { theirs } = this;
    if (theirs.isOverlong(row)) throw overlongError(theirs.table, row);
    const values = theirs.columns
      .filter((id) => theirs.cell(row, id) !== '')
      .map((id) => [this.reference(id), theirs.cell(row, id)] as const);
    this.addRows.push({ values: new Map(values), after: this.lastOfOurs });
  }

  private clash(id: string, values: Omit<Clash, 'key' | 'column'>): void {
    const column = this.ours.has(id) ? this.ours.name(id) : this.theirs.name(id);
    if (!isNamed(id)) throw namelessError(this.ours.has(id) ? this.ours : this.theirs, id);
    this.doomedColumns.delete(id);
    this.clashes.push({ row: this.mergedCount, column, ...values });
  }

  private reference(id: string): ColumnReference {
    if (this.ours.has(id)) return this.ours.index(id);
    if (!isNamed(id)) throw namelessError(this.theirs, id);
    return this.theirs.name(id);
  }

  private removed(side: Version, id: string): boolean {
    return isNamed(id) && this.base?.has(id) === true && !side.has(id);
  }
}

function namelessError(version: Version, id: string): InputError {
  const place = version.table.place(-1);
  return new InputError(`${place}: column ${version.index(id) + 1} needs a name of its own to be merged.`);
}
