import { rowKey, type Corpus } from '../../corpus/table/corpus';
import type { CellEdit, NewRow, TableEdits } from '../../corpus/table/edits';
import { matchRows } from '../../corpus/keys/match-rows';
import { correctionsColumn } from '../../signal/pitch/corrections';
import { contourColumns } from './renewal';

interface Edits extends TableEdits {
  cells: CellEdit[];
  addRows: NewRow[];
  removeRows: number[];
}

/** Edits for `before`, moved to the file as it is `now`. Whatever somebody has changed in between stays. */
export function rebase(edits: Edits, before: Corpus, now: Corpus): Edits {
  if (before.table.data.text === now.table.data.text) return edits;
  const places = matchRows(before, now);
  const isAsBefore = (row: number, columns: readonly string[]): boolean =>
    places[row] >= 0 &&
    columns.every(
      (name) =>
        before.table.cell(row, before.table.find(name)) === now.table.cell(places[row], now.table.find(name)),
    );
  const contour = [...contourColumns, correctionsColumn, 'start', 'end'];
  const isPresent = ({ values }: NewRow): boolean => {
    const { file, start, end, channel } = values as Record<string, string>;
    const stretch = start ? { startSeconds: Number(start), endSeconds: Number(end) } : undefined;
    const key = rowKey(file, stretch, Number(channel) || undefined);
    return now.rowOf(key) !== undefined && before.rowOf(key) === undefined;
  };
  return {
    ...edits,
    cells: edits.cells
      .filter(({ row, column }) => isAsBefore(row, contour.includes(column) ? contour : [column]))
      .map((edit) => ({ ...edit, row: places[edit.row] })),
    removeRows: edits.removeRows
      .filter((row) => isAsBefore(row, now.table.columns.filter(Boolean)))
      .map((row) => places[row]),
    addRows: edits.addRows
      .filter((row) => !isPresent(row))
      .map(({ values, after = -1 }) => ({ values, after: places[after] >= 0 ? places[after] : undefined })),
  };
}
