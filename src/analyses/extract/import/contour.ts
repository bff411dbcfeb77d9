import { InputError } from '../../../base/errors';
import type { Stretch } from '../../../formats/audio/sound';
import type { Table } from '../../../formats/csv/table';
import { parseNumberList } from '../../../formats/number-list';

/** One contour of an imported table. */
export interface ImportedContour {
  /** The rows of the table that it came from. */
  rows: number[];
  /** As the table has them, with NaN for gaps. */
  values: number[];
  /** Where each value lies in time, rising, in any unit. */
  places: number[];
  /** The places at which the contour starts and ends, if it reaches beyond its values. */
  extent?: [number, number];
  /** Between neighbouring places, if all contours share it. */
  step?: number;
  /** Where it lies in the recording, if only its times tell it from the recording's other contours. */
  stretch?: Stretch;
}

export interface Layout {
  kind: 'long' | 'wide';
  contours: ImportedContour[];
  /** The name of a column of pitch, which may tell the unit. */
  pitchName: string;
  /** The columns that hold the values and their order, and so are not copied to the corpus. */
  usedColumns: number[];
  /** Whether a point that is not there is a gap. In a table of columns it was never measured. */
  absentIsGap: boolean;
  notes: string[];
}

/** NaN for a gap, however it is spelled. */
export function numberOrGap(table: Table, row: number, column: number): number {
  const value = table.number(row, column);
  if (Number.isFinite(value)) return value;
  const cell = table.cell(row, column).trim();
  if (isGap(cell)) return NaN;
  throw new InputError(
    `${table.place(row)}: the ${table.columns[column]} cell holds "${cell.slice(0, 30)}", which is not one number.`,
  );
}

function isGap(cell: string): boolean {
  try {
    return parseNumberList(cell).length === 0;
  } catch {
    return false;
  }
}
