// The segments that a corpus has from earlier runs, and which of them are somebody's work.
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { checkColumns, rowCheckColumn, textCheck } from '../../corpus/contours/checksum';
import { speakerColumn } from '../../corpus/table/speaker-column';
import { foldName } from '../../formats/fold-name';
import { listMeaning } from '../../formats/number-list';
import { parseDecimal } from '../../formats/numbers';
import type { Recording } from '../../speech/recording';
import type { LinkedRows } from '../../speech/rows/linked-rows';
import type { Unit } from '../../speech/units';
import { scoreColumns } from './columns';
import { readComparisons } from './comparisons';

/** The contour has a checksum of its own. */
const checkedColumns = ['start', 'end', ...scoreColumns, speakerColumn, 'f0_ref', 'dur'];
const writtenColumns = ['file', 'channel', 'f0', ...checkedColumns, ...checkColumns];

/** Of what triage writes into a row, however a spreadsheet spells the numbers. */
export function segmentCheck(cellOf: (column: string) => string): string {
  const meanings = checkedColumns.map((column) => {
    const cell = cellOf(column).trim();
    const value = parseDecimal(cell, ';');
    return column === 'dur' ? listMeaning(cell) : Number.isNaN(value) ? cell : value;
  });
  return textCheck(meanings.join('\n'));
}

/** Whether the cells that triage wrote are as it left them. */
export function isAsWritten(rows: LinkedRows, row: number): boolean {
  return rows.checkIn(row, rowCheckColumn) === segmentCheck((column) => rows.cell(row, column));
}

export class EarlierSegments {
  private readonly otherColumns: number[];

  private constructor(
    private readonly rows: LinkedRows,
    private readonly compared: ReadonlySet<number>,
  ) {
    const { columns, data } = rows.corpus.table;
    const isOther = (at: number) =>
      columns[at] === '' ? at > 0 || !data.rowNames : !writtenColumns.includes(foldName(columns[at]));
    this.otherColumns = [...columns.keys()].filter(isOther);
  }

  /** Refuses a table that triage did not make. */
  static async read(files: Files, rows: LinkedRows | undefined): Promise<EarlierSegments | undefined> {
    if (!rows) return undefined;
    const { corpus } = rows;
    if (!corpus.hasStretches || corpus.table.find('scored_by') < 0)
      throw new InputError(`${corpus.path} exists, and triage did not make it. Write to another file.`);
    return new EarlierSegments(rows, new Set((await readComparisons(files, corpus)).pairs.flat()));
  }

  /** Whether nobody has added or changed anything about the segment, so that it may go. */
  isUntouched(row: number): boolean {
    const { rows } = this;
    return (
      isAsWritten(rows, row) &&
      !rows.hasTypedContour(row) &&
      !this.compared.has(row) &&
      this.otherColumns.every((column) => rows.corpus.table.cell(row, column).trim() === '')
    );
  }

  /** A name that may have been typed must not get a checksum, which would make it look like triage's own. */
  hasOwnSpeaker(row: number): boolean {
    return this.rows.cell(row, speakerColumn).trim() === '' || isAsWritten(this.rows, row);
  }

  /**
   * Gives each segment its row. One that has moved takes its row along, unless the row's times may be the user's or
   * are named in a comparison: then that row stays as it is, and stands for the segment.
   */
  match<Own extends Unit>(recording: Recording, units: readonly Own[]): Own[] {
    const { rows } = this;
    return rows.match(recording, units).flatMap((row, at) => {
      const unit = units[at];
      const old = row === undefined ? undefined : rows.corpus.stretch(row);
      const isMoved =
        old?.startSeconds !== unit.stretch?.startSeconds || old?.endSeconds !== unit.stretch?.endSeconds;
      if (row === undefined || !isMoved) return { ...unit, row };
      if (rows.linkOf(row) === 'replaced') return { ...unit, row: undefined };
      return isAsWritten(rows, row) && !this.compared.has(row) ? { ...unit, row } : [];
    });
  }
}
