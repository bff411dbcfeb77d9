import { recordingCheckColumn, rowCheckColumn } from '../contours/checksum';
import type { Corpus } from '../table/corpus';
import { matchRows, unmatchedRows } from '../keys/match-rows';
import { findRenames } from './renames';
import { holdsLists, isNamed, Version } from './version';

/** A contour's own checksum is listed, so that it can be reverted with the contour. */
const unseenColumns = [recordingCheckColumn, rowCheckColumn];

export interface CellChange {
  row: number;
  oldRow: number;
  column: string;
  old: string;
  new: string;
  /** `list` is a contour, durations or a place; `row` is the whole of a row with too many cells. */
  kind: 'text' | 'list' | 'row';
}

export interface CorpusDiff {
  /** In the new file's order. The values of an added column count, and those of a removed one do not. */
  changes: CellChange[];
  addedRows: number[];
  /** Rows of the old version. */
  removedRows: number[];
  addedColumns: string[];
  removedColumns: string[];
  renamedColumns: { old: string; new: string }[];
}

export function diffCorpora(oldCorpus: Corpus, newCorpus: Corpus): CorpusDiff {
  const oldRows = matchRows(newCorpus, oldCorpus);
  const before = new Version(oldCorpus);
  const renames = findRenames(before, new Version(newCorpus), oldRows);
  const after = new Version(newCorpus, renames);
  const changes: CellChange[] = [];
  const addedRows: number[] = [];
  oldRows.forEach((oldRow, row) => {
    if (oldRow < 0) addedRows.push(row);
    else changes.push(...rowChanges(before, oldRow, after, row));
  });
  const onlyIn = (version: Version, other: Version): string[] =>
    version.columns
      .filter((id) => isNamed(id) && !other.has(id) && !unseenColumns.includes(id))
      .map((id) => version.name(id));
  return {
    changes,
    addedRows,
    removedRows: unmatchedRows(oldRows, oldCorpus.rowCount),
    addedColumns: onlyIn(after, before),
    removedColumns: onlyIn(before, after),
    renamedColumns: Array.from(renames.values(), (id) => ({ old: before.name(id), new: after.name(id) })),
  };
}

export function rowChanges(before: Version, oldRow: number, after: Version, row: number): CellChange[] {
  if (before.hasSameText(oldRow, after, row)) return [];
  if (before.isOverlong(oldRow) || after.isOverlong(row)) {
    const [old, now] = [before.wholeRow(oldRow), after.wholeRow(row)];
    return old === now ? [] : [{ row, oldRow, column: 'whole row', old, new: now, kind: 'row' }];
  }
  const changes: CellChange[] = [];
  for (const id of after.columns) {
    const [old, now] = [before.cell(oldRow, id), after.cell(row, id)];
    if (after.isSame(id, old, now) || unseenColumns.includes(id)) continue;
    changes.push({
      row,
      oldRow,
      column: after.name(id),
      old,
      new: now,
      kind: holdsLists(id) ? 'list' : 'text',
    });
  }
  return changes;
}
