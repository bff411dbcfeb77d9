import { group } from 'd3-array';
import { InputError } from '../../base/errors';
import { parseDecimal } from '../numbers';
import { foldName } from '../fold-name';
import type { Encoding } from '../text';
import { lineCounter } from './lines';
import { cellCount, cellValue, type Records } from './scan';

/** What R writes for an empty cell. */
export const missingMark = 'NA';

/** All that a table is, as plain data that can cross threads. */
export interface TableData {
  /** For messages. */
  name: string;
  /** The whole file, with its byte-order mark. */
  text: string;
  encoding: Encoding;
  separator: string;
  /** A space follows each separator, and is no part of the value. */
  padded: boolean;
  /** Each row starts with a name that R gave it, in a column that the header leaves out. */
  rowNames: boolean;
  /** Trimmed. Unnamed columns are empty strings. */
  columns: string[];
  /** Record 0 is the header. */
  records: Records;
  /** Rows with more cells than the header. Which cell is which is unknown, so they are never edited. */
  overlongRows: Set<number>;
  /** The columns in which `NA` is read as an empty cell. */
  naColumns?: ReadonlySet<number>;
}

export interface Span {
  start: number;
  end: number;
}

/** A CSV file that knows where each cell lies in its text. Rows count from 0, below the header. */
export class Table {
  readonly columns: readonly string[];
  readonly rowCount: number;
  private readonly columnsByName: Map<string, number[]>;
  private lines?: Uint32Array;

  constructor(readonly data: TableData) {
    this.columns = data.columns;
    this.rowCount = data.records.count - 1;
    this.columnsByName = group(data.columns.keys(), (index) => foldName(data.columns[index]));
  }

  /** The index of the first of these columns that the table has, in any case, or -1. */
  find(...names: string[]): number {
    for (const name of names) {
      const alike = this.columnsByName.get(foldName(name)) ?? [];
      const exact = alike.filter((index) => this.columns[index] === name);
      const matches = exact.length > 0 ? exact : alike;
      if (matches.length > 1) {
        const numbers = matches.map((index) => index + 1).join(' and ');
        throw new InputError(`${this.place(-1)}: columns ${numbers} are both named "${name}". Rename one.`);
      }
      if (matches.length === 1) return matches[0];
    }
    return -1;
  }

  require(...names: string[]): number {
    const index = this.find(...names);
    if (index >= 0) return index;
    const present = this.columns.filter(Boolean).slice(0, 20).join(', ').slice(0, 300);
    throw new InputError(`${this.place(-1)}: there is no "${names[0]}" column. The columns are: ${present}.`);
  }

  /** Empty for column -1, past the end of a short row, and for `NA` in one of the `naColumns`. */
  cell(row: number, column: number): string {
    const text = this.literal(row, column);
    return text === missingMark && row >= 0 && this.data.naColumns?.has(column) ? '' : text;
  }

  /** The cell without its quotes, and with `NA` as it stands. */
  literal(row: number, column: number): string {
    const span = this.span(row, column);
    return span ? cellValue(this.data.text, span.start, span.end) : '';
  }

  /** The cell for a comma-separated table, in which other programs would read a decimal comma as text. */
  portableCell(row: number, column: number): string {
    const text = this.cell(row, column);
    return this.data.separator !== ',' && /^-?\d+,\d+$/.test(text) ? text.replace(',', '.') : text;
  }

  /** The cell as the file has it, with its quotes. */
  written(row: number, column: number): string {
    const span = this.span(row, column);
    return span ? this.data.text.slice(span.start, span.end) : '';
  }

  column(column: number): string[] {
    const cells = new Array<string>(this.rowCount);
    for (let row = 0; row < this.rowCount; row++) cells[row] = this.cell(row, column);
    return cells;
  }

  /** NaN unless the cell is a number, with a decimal point or comma. */
  number(row: number, column: number): number {
    return column < 0 ? NaN : parseDecimal(this.cell(row, column), this.data.separator);
  }

  /** Where a cell lies in the text, with its quotes and without padding. Row -1 is the header. */
  span(row: number, column: number): Span | undefined {
    if (column < 0 || column >= this.width(row)) return undefined;
    const { bounds, firstBound } = this.data.records;
    const at = firstBound[row + 1] + column;
    const padding = this.data.padded && column > 0 && this.data.text[bounds[at]] === ' ';
    return { start: bounds[at] + Number(padding), end: bounds[at + 1] - 1 };
  }

  /** Where a row lies in the text, without its line end. */
  rowSpan(row: number): Span {
    const { bounds, firstBound } = this.data.records;
    return { start: bounds[firstBound[row + 1]], end: bounds[firstBound[row + 2] - 1] - 1 };
  }

  rowText(row: number): string {
    const { start, end } = this.rowSpan(row);
    return this.data.text.slice(start, end);
  }

  /** How many cells the row has in the file. */
  width(row: number): number {
    return cellCount(this.data.records, row + 1);
  }

  /** From 1. */
  line(row: number): number {
    if (!this.lines) {
      const lineAt = lineCounter(this.data.text);
      this.lines = new Uint32Array(this.rowCount + 1).map((_, record) =>
        lineAt(this.rowSpan(record - 1).start),
      );
    }
    return this.lines[row + 1];
  }

  /** "data.csv, line 7", to start a message with. */
  place(row: number): string {
    return `${this.data.name}, line ${this.line(row)}`;
  }
}
