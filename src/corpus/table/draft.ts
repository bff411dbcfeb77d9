import { tableFromShared, type SharedTable } from '../../formats/csv/shared';
import { applyEdits, type CellEdit } from './edits';

/** The cells that differ from a table, by column and row. */
export type Overlay = Map<string, Map<number, string>>;

/** A corpus that is open in the editor. It is cheap to hand to a worker, which then does the splicing. */
export interface Draft {
  table: SharedTable;
  edits: Overlay;
}

export function editsIn(overlay: Overlay): CellEdit[] {
  return [...overlay].flatMap(([column, values]) =>
    Array.from(values, ([row, value]) => ({ row, column, value })),
  );
}

/** The file as a save would write it. */
export function spliceDraft({ table, edits }: Draft): Uint8Array {
  return applyEdits(tableFromShared(table), { cells: editsIn(edits) });
}
