import { InputError } from '../../base/errors';
import { parseTable } from '../../formats/csv/read';
import { missingMark } from '../../formats/csv/table';
import { checkColumns } from '../contours/checksum';
import { parseCorpus, type Corpus } from '../table/corpus';
import { applyEdits, overlongError, removeColumns, type ColumnReference, type NewRow } from '../table/edits';
import { alignRows, type RowTriple, type Side } from './align';
import { boundaryIds, columnId, contourIds, derivedIds, sampledIds, type ClashGroup } from './cell-groups';
import { rowChanges } from './diff';
import { findRenames } from './renames';
import { SamplingCheck } from './sampling';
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
  removedBy?: Side;
  /** The row's cells of one group must all be taken from one side. */
  group?: ClashGroup;
}

export interface Merge {
  /** Our file with their changes spliced in, and our value in each cell that clashes. */
  bytes: Uint8Array;
  clashes: Clash[];
  /** What was decided without asking, a sentence each. */
  notes: string[];
}

/** With no `base`, whatever only one side has is taken to be new, and two different values clash. */
export function mergeCorpora(base: Corpus | undefined, ours: Corpus, theirs: Corpus): Merge {
  const aligned = alignRows(base, ours, theirs);
  const versions = versionsOf(base, ours, theirs, aligned);
  const merger = new Merger(
    versions.base,
    versions.ours,
    versions.theirs,
    new SamplingCheck(versions, aligned),
  );
  aligned.forEach((rows) => merger.mergeRow(rows));
  return merger.finish();
}

/** The three, with each renamed column under the id that it has in the base. */
function versionsOf(
  baseCorpus: Corpus | undefined,
  ourCorpus: Corpus,
  theirCorpus: Corpus,
  aligned: readonly RowTriple[],
): { base?: Version; ours: Version; theirs: Version } {
  const plain = { ours: new Version(ourCorpus), theirs: new Version(theirCorpus) };
  if (!baseCorpus) return plain;
  const base = new Version(baseCorpus);
  const [ours, theirs] = (['ours', 'theirs'] as const).map((side) => {
    const oldRows = new Int32Array(plain[side].corpus.rowCount);
    for (const rows of aligned) if (rows[side] >= 0) oldRows[rows[side]] = rows.base;
    return findRenames(base, plain[side], oldRows);
  });
  // If the other side gave that name to another column, the two would end up with one name.
  const free = (own: Map<string, string>, others: Map<string, string>, other: Version): Map<string, string> =>
    new Map([...own].filter(([id, oldId]) => !other.has(id) || others.get(id) === oldId));
  return {
    base,
    ours: new Version(ourCorpus, free(ours, theirs, plain.theirs)),
    theirs: new Version(theirCorpus, free(theirs, ours, plain.ours)),
  };
}

/** Walks the rows in their merged order, and gathers the edits that bring their changes into our file. */
class Merger {
  private readonly cells: { row: number; column: ColumnReference; value: string }[] = [];
  private readonly addRows: NewRow[] = [];
  private readonly removeRows: number[] = [];
  private readonly clashes: (Omit<Clash, 'key'> & { row: number })[] = [];
  /** Columns that they removed, and that go unless we have changed something in them. */
  private readonly doomedColumns: Set<string>;
  /** The new names that they gave to columns. */
  private readonly renamed = new Map<string, string>();
  private readonly notes: string[] = [];
  private readonly boundaryColumns: string[];
  private readonly contourColumns: string[];
  private readonly otherColumns: string[];
  private lastOfOurs = -1;
  private mergedCount = 0;

  constructor(
    private readonly base: Version | undefined,
    private readonly ours: Version,
    private readonly theirs: Version,
    private readonly sampling: SamplingCheck,
  ) {
    const columns = [...new Set([...ours.columns, ...theirs.columns])];
    const kept = columns.filter((id) => !this.removed(ours, id) && !this.removed(theirs, id));
    this.boundaryColumns = kept.filter((id) => boundaryIds.includes(id));
    this.contourColumns = kept.filter((id) => contourIds.includes(id));
    this.otherColumns = columns.filter(
      (id) => ![...this.boundaryColumns, ...this.contourColumns].includes(id),
    );
    kept.forEach((id) => this.mergeName(id));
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
    const newNames = [...this.renamed.values()];
    for (const { column } of this.clashes) if (!newNames.includes(column)) addColumns.push(column);
    for (const [id, value] of this.renamed) cells.push({ row: -1, column: ours.index(id), value });
    let bytes = applyEdits(ours.table, { cells, addColumns, addRows, removeRows });
    if (this.doomedColumns.size > 0) {
      const doomed = Array.from(this.doomedColumns, (id) => ours.index(id));
      bytes = removeColumns(parseTable(bytes, ours.corpus.path, ['file']), doomed);
    }
    const keys = this.clashes.length > 0 ? parseCorpus(bytes, ours.corpus.path).keys : [];
    const clashes = this.clashes.map(({ row, ...clash }) => ({ key: keys[row], ...clash }));
    return { bytes, clashes, notes: this.notes };
  }

  private mergeName(id: string): void {
    if (!this.base?.has(id) || !isNamed(id)) return;
    const [old, ours, theirs] = [this.base, this.ours, this.theirs].map((version) => version.name(id));
    if (columnId(theirs) === id || columnId(theirs) === columnId(ours)) return;
    if (columnId(ours) === id) this.renamed.set(id, theirs);
    else
      this.notes.push(
        `One side renamed the column "${old}" to "${ours}" and the other to "${theirs}". It is now "${ours}".`,
      );
  }

  private mergeShared(rows: RowTriple): true {
    const { base, ours, theirs } = this;
    const theyKept = base && rows.base >= 0 && base.hasSameText(rows.base, theirs, rows.theirs);
    const misfit = this.sampling.misfitIn(rows);
    if (!misfit && (theyKept || ours.hasSameText(rows.ours, theirs, rows.theirs))) return true;
    if (ours.isOverlong(rows.ours) || theirs.isOverlong(rows.theirs) || base?.isOverlong(rows.base)) {
      this.mergeOverlong(rows);
      return true;
    }
    if (misfit) {
      this.clashAsOne(
        rows,
        this.contourColumns.filter((id) => sampledIds.includes(id)),
        'sampling',
      );
      for (const id of [...this.boundaryColumns, ...this.contourColumns])
        if (!sampledIds.includes(id)) this.mergeCell(rows, id);
    } else this.mergeSpeech(rows);
    for (const id of this.otherColumns) this.mergeCell(rows, id);
    return true;
  }

  /** The boundaries come from one side, and so does the contour. If either clashes, the other goes with it. */
  private mergeSpeech(rows: RowTriple): void {
    const { boundaryColumns, contourColumns } = this;
    const [boundaries, contour] = [this.sourceOfBoundaries(rows), this.sourceOfContour(rows)];
    if (!boundaries || !contour) {
      const ids = [...boundaryColumns, ...contourColumns];
      return this.clashAsOne(rows, ids, boundaries ? 'contour' : 'boundaries');
    }
    const taken = [
      ...(boundaries === 'theirs' ? boundaryColumns : []),
      ...(contour === 'theirs' ? contourColumns : []),
    ];
    for (const id of this.differing(rows, taken))
      this.cells.push({
        row: rows.ours,
        column: this.reference(id),
        value: this.theirs.cellFor(this.ours, rows.theirs, id),
      });
  }

  private sourceOfBoundaries(rows: RowTriple): Side | undefined {
    const ids = this.boundaryColumns;
    if (this.differing(rows, ids).length === 0 || this.changed(rows, 'theirs', ids).length === 0)
      return 'ours';
    return this.changed(rows, 'ours', ids).length === 0 ? 'theirs' : undefined;
  }

  /** The side that holds all of the other's changes. */
  private sourceOfContour(rows: RowTriple): Side | undefined {
    const differing = this.differing(rows, this.contourColumns);
    const ids = differing.filter((id) => !derivedIds.includes(id));
    if (ids.length === 0) return this.changed(rows, 'ours', differing).length === 0 ? 'theirs' : 'ours';
    if (this.changed(rows, 'theirs', ids).length === 0) return 'ours';
    return this.changed(rows, 'ours', ids).length === 0 ? 'theirs' : undefined;
  }

  private differing(rows: RowTriple, ids: readonly string[]): string[] {
    return ids.filter(
      (id) =>
        !sameMeaning(id, this.ours.cell(rows.ours, id), this.theirs.cellFor(this.ours, rows.theirs, id)),
    );
  }

  private changed(rows: RowTriple, side: Side, ids: readonly string[]): string[] {
    return ids.filter(
      (id) =>
        !sameMeaning(id, this.base?.cellFor(this.ours, rows.base, id) ?? '', this[side].cell(rows[side], id)),
    );
  }

  private clashAsOne(rows: RowTriple, ids: readonly string[], group: ClashGroup): void {
    for (const id of this.differing(rows, ids)) {
      const [ours, theirs] = [this.ours.cell(rows.ours, id), this.theirs.cellFor(this.ours, rows.theirs, id)];
      this.clash(id, { base: this.base?.cellFor(this.ours, rows.base, id) ?? '', ours, theirs, group });
    }
  }

  private mergeCell(rows: RowTriple, id: string): void {
    const base = this.base?.cellFor(this.ours, rows.base, id) ?? '';
    const [ours, theirs] = [this.ours.cell(rows.ours, id), this.theirs.cellFor(this.ours, rows.theirs, id)];
    if (this.ours.isSame(id, ours, theirs)) return this.takeNewNa(rows, id);
    // To remove a column is to change each of its cells, the empty ones too.
    const weChanged = this.removed(this.ours, id) || !this.ours.isSame(id, base, ours);
    const theyChanged = this.removed(this.theirs, id) || !this.ours.isSame(id, base, theirs);
    if (weChanged && checkColumns.includes(id)) return;
    if (weChanged && theyChanged) this.clash(id, { base, ours, theirs });
    else if (theyChanged && !this.removed(this.theirs, id)) {
      this.cells.push({ row: rows.ours, column: this.reference(id), value: theirs });
    }
  }

  /** `NA` may be a value of their own, or a label that only their labels.csv lists so far. */
  private takeNewNa(rows: RowTriple, id: string): void {
    const { base, ours, theirs } = this;
    if (!ours.has(id) || (theirs.cell(rows.theirs, id) !== missingMark && !theirs.hasOwnNa(rows.theirs, id)))
      return;
    const isBlank = (side: Version | undefined, row: number): boolean =>
      !side || row < 0 || side.table.literal(row, side.index(id)) === '';
    if (isBlank(ours, rows.ours) && isBlank(base, rows.base))
      this.cells.push({ row: rows.ours, column: ours.index(id), value: missingMark });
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
      const [old, value] = [base?.cellFor(this.ours, rows.base, id) ?? '', side.cellFor(this.ours, row, id)];
      if (sameMeaning(id, old, value)) continue;
      const values = { base: old, ours: '', theirs: '', [other === 'ours' ? 'theirs' : 'ours']: value };
      if (!isNew) this.clash(id, { ...values, removedBy: other });
      else if (this.removed(this[other], id)) this.clash(id, values);
    }
    const isMisfit = isNew && this.sampling.misfitIn(rows) !== undefined;
    const sampled = isMisfit ? this.contourColumns.filter((id) => sampledIds.includes(id)) : [];
    this.clashAsOne(rows, sampled, 'sampling');
    if (rows.ours < 0) this.addTheirRow(row, sampled);
    return true;
  }

  private addTheirRow(row: number, without: readonly string[] = []): void {
    const { theirs } = this;
    if (theirs.isOverlong(row)) throw overlongError(theirs.table, row);
    const valueOf = (id: string): string =>
      theirs.hasOwnNa(row, id) ? missingMark : theirs.cellFor(this.ours, row, id);
    const values = theirs.columns
      .filter((id) => valueOf(id) !== '' && !without.includes(id))
      .map((id) => [this.reference(id), valueOf(id)] as const);
    this.addRows.push({ values: new Map(values), after: this.lastOfOurs });
  }

  private clash(id: string, values: Omit<Clash, 'key' | 'column'>): void {
    const column = this.renamed.get(id) ?? (this.ours.has(id) ? this.ours : this.theirs).name(id);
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
