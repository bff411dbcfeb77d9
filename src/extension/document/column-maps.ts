import type { CellEdit } from '../../corpus/table/edits';
import type { Positions, StoredMap } from '../../corpus/maps/files';
import type { WorkingCopy } from '../../corpus/table/working-copy';
import { formatNumberList } from '../../formats/number-list';

const headerRow = -1;

/** A map in a `location` column is changed by edits to its cells, so each change can be undone. */
export const columnMapEdits = {
  rename: (column: string, name: string): CellEdit[] => [
    { row: headerRow, column, value: `location_${name}` },
  ],
  clear: (column: string, rowCount: number): CellEdit[] =>
    Array.from({ length: rowCount }, (_, row) => ({ row, column, value: '' })),
  place: (before: StoredMap, column: string, positions: Positions): CellEdit[] =>
    [...Array(positions.length / 2).keys()]
      .filter((row) => Number.isNaN(before.positions[2 * row]) && !Number.isNaN(positions[2 * row]))
      .map((row) => ({ row, column, value: formatNumberList(positions.subarray(2 * row, 2 * row + 2), 6) })),
};

/** The map with those edits made; undefined if it was cleared. */
export function currentColumnMap(map: StoredMap, copy: WorkingCopy): StoredMap | undefined {
  const column = map.column ?? '';
  const firstPlaced = map.positions.findIndex((value) => !Number.isNaN(value)) >> 1;
  if (copy.cell(firstPlaced, column) === '') return undefined;
  return {
    ...map,
    name: copy
      .cell(headerRow, column)
      .trim()
      .replace(/^location_/i, ''),
  };
}
