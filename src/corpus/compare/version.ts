import { range } from 'd3-array';
import { missingMark, type Table } from '../../formats/csv/table';
import { listMeaning } from '../../formats/number-list';
import { parseDecimal } from '../../formats/numbers';
import type { Corpus } from '../table/corpus';
import { labelOf } from '../labels/labels';
import { columnId } from './cell-groups';

const numberIds = ['start', 'end', 'f0_ref'];

/**
 * A corpus as it is compared with another version of itself. Columns go by an id that survives a change of
 * case or place, and cells by their meaning, so that a pass through Excel or pandas changes nothing.
 */
export class Version {
  readonly table: Table;
  /** Ids, in the file's order, without an index column of R's or pandas'. */
  readonly columns: string[];
  private readonly indices = new Map<string, number>();
  private readonly hasEmptyCells = new Map<string, boolean>();
  private readonly layout: string;

  /** A renamed column goes by its old id, which `oldIds` gives. */
  constructor(
    readonly corpus: Corpus,
    oldIds?: ReadonlyMap<string, string>,
  ) {
    const { table } = corpus;
    const seen = new Map<string, number>();
    table.columns.forEach((column, index) => {
      if (index === 0 && hasIndexColumn(table)) return;
      const name = oldIds?.get(columnId(column)) ?? columnId(column);
      const count = (seen.get(name) ?? 0) + 1;
      seen.set(name, count);
      this.indices.set(count > 1 || name === '' ? `${name}\0${count}` : name, index);
    });
    this.table = table;
    this.columns = [...this.indices.keys()];
    this.layout = JSON.stringify([table.data.separator, table.data.padded, [...this.indices]]);
  }

  has(id: string): boolean {
    return this.indices.has(id);
  }

  /** -1 if this version lacks the column. */
  index(id: string): number {
    return this.indices.get(id) ?? -1;
  }

  name(id: string): string {
    return this.table.columns[this.index(id)] || `column ${this.index(id) + 1}`;
  }

  /** Empty if this version lacks the column, or the row, which is then -1. */
  cell(row: number, id: string): string {
    return row < 0 ? '' : this.table.cell(row, this.index(id));
  }

  /** The cell as another version can take it: among commas, 1,234 would be no number. */
  cellFor(other: Version, row: number, id: string): string {
    const cell = this.cell(row, id);
    const isAmongCommas = other.table.data.separator === ',' && this.table.data.separator !== ',';
    return isAmongCommas && numberIds.includes(id) ? cell.replace(',', '.') : cell;
  }

  meaning(row: number, id: string): string {
    return meaningOf(id, this.cell(row, id));
  }

  /** As `sameMeaning`. Any column may hold labels, so in any R's `NA` may stand for an empty cell. */
  isSame(id: string, a: string, b: string): boolean {
    const isEmpty = (cell: string): boolean =>
      this.corpus.labelIn(cell, this.has(id) ? this.name(id) : id) === '';
    return sameMeaning(id, a, b) || (isEmpty(a) && isEmpty(b));
  }

  /** Whether somebody wrote `NA` here, and not R, which leaves no cell of a column empty. */
  hasOwnNa(row: number, id: string): boolean {
    const column = this.index(id);
    if (this.table.literal(row, column) !== missingMark) return false;
    if (!this.hasEmptyCells.has(id))
      this.hasEmptyCells.set(
        id,
        range(this.table.rowCount).some((other) => this.table.literal(other, column) === ''),
      );
    return this.hasEmptyCells.get(id) === true;
  }

  /** A quick test that spares most rows a comparison by cell. */
  hasSameText(row: number, other: Version, otherRow: number): boolean {
    return this.layout === other.layout && this.table.rowText(row) === other.table.rowText(otherRow);
  }

  isOverlong(row: number): boolean {
    return this.table.data.overlongRows.has(row);
  }

  /** All of a row's cells, for one whose columns cannot be told apart. */
  wholeRow(row: number): string {
    return range(this.table.width(row))
      .map((column) => this.table.cell(row, column))
      .join(', ');
  }
}

/** False for a column with no name, or with that of an earlier one. */
export function isNamed(id: string): boolean {
  return !id.includes('\0');
}

/** A contour's checksum counts as a part of it. */
export function holdsLists(id: string): boolean {
  return /^(f0|f0_check|dur|intensity|location(_.+)?)$/.test(id);
}

export function sameMeaning(id: string, a: string, b: string): boolean {
  return a === b || meaningOf(id, a) === meaningOf(id, b);
}

function hasIndexColumn(table: Table): boolean {
  const unnamed = table.columns[0] === '';
  return table.data.rowNames || (unnamed && (table.rowCount === 0 || /^\d+$/.test(table.cell(0, 0))));
}

function meaningOf(id: string, cell: string): string {
  if (id === 'file') return cell.trim().normalize();
  if (holdsLists(id)) return listMeaning(cell);
  if (numberIds.includes(id) && !Number.isNaN(parseDecimal(cell, ';'))) {
    return String(parseDecimal(cell, ';'));
  }
  // Elsewhere 1.10 and 1.1 may be two items, so only the decimal mark is free to differ.
  return /^-?\d+,\d+$/.test(cell) ? cell.replace(',', '.') : labelOf(cell).replace(/\r\n?/g, '\n');
}
