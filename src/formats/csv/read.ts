import { range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { assertTableSize, limits } from '../../base/limits';
import type { Problem } from '../../base/problem';
import { decodeText, encodeText, encodingOf, type Encoding } from '../text';
import { findConflictMarker } from './conflicts';
import { findHeader } from './header';
import { lineCounter } from './lines';
import { cellCount, recordCells, scanRecords, type Records } from './scan';
import { Table } from './table';

const rowsSampledForNames = 1000;

/** `expected` are lower-case column names, any of which marks the header below a title. */
export function parseTable(bytes: Uint8Array, name: string, expected: readonly string[] = []): Table {
  const { text, encoding } = tableText(bytes, name);
  const marker = findConflictMarker(text);
  if (marker >= 0) {
    const message = `${name}, line ${lineCounter(text)(marker)}: the file holds git conflict markers. Finish the merge first. For a corpus, open it as a contour map`;
    throw new InputError(`${message}.`, { commandLine: `${message} or run "tunemap merge FILE".` });
  }
  const header = findHeader(text, expected);
  const records = scanRecords(text, header?.separator ?? ',', header?.start ?? 0, limits.tableRows + 1);
  if (!records.complete) {
    const [rows, columns, cells] = [limits.tableRows, limits.tableColumns, limits.tableCells].map((limit) =>
      limit.toLocaleString('en'),
    );
    throw new InputError(`${name} is past the limit of ${rows} rows, ${columns} columns or ${cells} cells.`);
  }
  if (!header || records.count === 0) throw new InputError(`${name} is empty.`);

  const names = recordCells(text, records, 0);
  const padded =
    names.length > 1 &&
    !names[0].startsWith(' ') &&
    records.bounds.subarray(1, names.length).every((start) => text[start] === ' ');
  const rowNames = hasRowNames(text, records);
  const columns = [...(rowNames ? [''] : []), ...names.map((cell) => cell.trim())];
  const overlongRows = new Set<number>();
  for (let record = 1; record < records.count; record++) {
    if (usesCellsFrom(columns.length, text, records, record)) overlongRows.add(record - 1);
  }
  const { separator } = header;
  return new Table({ name, text, encoding, separator, padded, rowNames, columns, records, overlongRows });
}

/** The text of a table, such that encoding it again gives the same bytes. */
export function tableText(bytes: Uint8Array, name: string): { text: string; encoding: Encoding } {
  assertTableSize(name, bytes.length);
  const encoding = encodingOf(bytes);
  const text = decodeText(bytes, { encoding, keepMark: true });
  if (text.slice(0, 4096).includes('\0')) {
    throw new InputError(
      `${name} is not CSV text: it is a binary file such as a workbook, or UTF-16 with no byte-order mark. Save it as CSV in UTF-8.`,
    );
  }
  if (text.startsWith('version https://git-lfs')) {
    throw new InputError(`${name} is a git LFS pointer, not the table itself. Fetch it with "git lfs pull".`);
  }
  const replaced = text.indexOf('\uFFFD');
  if (replaced >= 0 && Buffer.compare(encodeText(text, encoding), bytes) !== 0) {
    throw new InputError(
      `${name}, line ${lineCounter(text)(replaced)}: the file is marked as ${encoding.toUpperCase()}, and this line is not. Mend it in a text editor.`,
    );
  }
  return { text, encoding };
}

/** The bytes of a table, refused before they are read if there are too many. */
export async function readTableBytes(files: Files, path: string): Promise<Uint8Array> {
  assertTableSize(path, (await files.stat(path))?.size ?? 0);
  return files.read(path);
}

export async function readTable(files: Files, path: string, expected?: readonly string[]): Promise<Table> {
  return parseTable(await readTableBytes(files, path), path, expected);
}

export function problemAt(table: Table, row: number, kind: string, message: string): Problem {
  return { line: table.line(row), row, kind, message };
}

export function tableProblems(table: Table): Problem[] {
  const overlong = Array.from(table.data.overlongRows, (row) =>
    problemAt(
      table,
      row,
      'extra-cells',
      `The row has ${table.width(row)} cells and the header ${table.columns.length}. Put quotes around any value that holds "${table.data.separator}", and close each quote.`,
    ),
  );
  return [...overlong, ...mixedEncodingProblems(table)];
}

/** One line saved in Windows-1252 makes a whole file read that way, which garbles the UTF-8 in the others. */
function mixedEncodingProblems(table: Table): Problem[] {
  if (table.data.encoding !== 'windows-1252') return [];
  const accented = range(table.rowCount).filter((row) => /[^\0-~]/.test(table.rowText(row)));
  const isUtf8 = (row: number): boolean =>
    encodingOf(encodeText(table.rowText(row), 'windows-1252')) === 'utf-8';
  const [utf8Row, otherRow] = [accented.find(isUtf8), accented.find((row) => !isUtf8(row)) ?? -1];
  if (utf8Row === undefined) return [];
  const message = `This line is in UTF-8 and line ${table.line(otherRow)} is not, so letters with accents are garbled. Save the file in one encoding.`;
  return [problemAt(table, utf8Row, 'mixed-encoding', message)];
}

/**
 * R's write.table starts each row with its number or quoted name, and gives that column no header.
 * Rows that merely end in a separator are as wide, but have nothing in their last cell, not even quotes.
 */
function hasRowNames(text: string, records: Records): boolean {
  const { count, firstBound, bounds } = records;
  const width = cellCount(records, 0);
  const written = (record: number, cell: number): string =>
    text.slice(bounds[firstBound[record] + cell], bounds[firstBound[record] + cell + 1] - 1);
  const name = written(0, 0).startsWith('"') ? /^(\d+|".+")$/ : /^"?\d+"?$/;
  const sampled = range(1, Math.min(count, rowsSampledForNames));
  const named = sampled.filter(
    (record) => cellCount(records, record) === width + 1 && name.test(written(record, 0)),
  );
  const filled = named.filter((record) => written(record, width).trim() !== '');
  return new Set(named.map((record) => written(record, 0))).size > 0.75 * sampled.length && filled.length > 0;
}

function usesCellsFrom(column: number, text: string, records: Records, record: number): boolean {
  return (
    cellCount(records, record) > column &&
    recordCells(text, records, record).some((cell, index) => index >= column && cell.trim() !== '')
  );
}
