import { limits } from '../../base/limits';

const quote = 34;
const space = 32;
const lineFeed = 10;
const carriageReturn = 13;

/**
 * Where the cells of a CSV text lie. A record of n cells has n + 1 entries in `bounds`, from
 * `firstBound[record]`: each cell's start, then one past the record's end. So a cell ends one
 * character before the next entry.
 */
export interface Records {
  readonly count: number;
  readonly firstBound: Uint32Array;
  readonly bounds: Uint32Array;
  /** False if the scan stopped at a limit, before the end of the text. */
  readonly complete: boolean;
}

class IndexList {
  length = 0;
  private items = new Uint32Array(1024);

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Uint32Array(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  toArray(): Uint32Array {
    return this.items.slice(0, this.length);
  }
}

/** Finds cells without copying them. Takes any mix of line ends, and passes over records with no content. */
export function scanRecords(text: string, separator: string, from: number, maxRecords: number): Records {
  const separatorCode = separator.charCodeAt(0);
  const firstBound = new IndexList();
  const bounds = new IndexList();
  let at = from;
  let complete = true;
  while (at < text.length && complete) {
    const first = bounds.length;
    let blank = true;
    do {
      bounds.push(at);
      const end = cellEnd(text, at, separatorCode);
      blank &&= at === end || cellValue(text, at, end).trim() === '';
      at = end + 1;
      complete = bounds.length - first <= limits.tableColumns && bounds.length <= limits.tableCells;
    } while (complete && at <= text.length && text.charCodeAt(at - 1) === separatorCode);
    bounds.push(at);
    if (blank) bounds.length = first;
    else if (firstBound.length < maxRecords) firstBound.push(first);
    else [bounds.length, complete] = [first, false];
    if (text.charCodeAt(at - 1) === carriageReturn && text.charCodeAt(at) === lineFeed) at++;
  }
  const count = firstBound.length;
  firstBound.push(bounds.length);
  return { count, firstBound: firstBound.toArray(), bounds: bounds.toArray(), complete };
}

export function cellCount(records: Records, record: number): number {
  return records.firstBound[record + 1] - records.firstBound[record] - 1;
}

export function recordCells(text: string, records: Records, record: number): string[] {
  const first = records.firstBound[record];
  return Array.from({ length: cellCount(records, record) }, (_, cell) =>
    cellValue(text, records.bounds[first + cell], records.bounds[first + cell + 1] - 1),
  );
}

/** The text between the bounds, without its quoting. */
export function cellValue(text: string, start: number, end: number): string {
  // Only the cell is searched. Given the whole text, V8 merges the search for a closing quote with that of
  // `cellEnd` and runs it for every row, which in a file without quotes takes quadratic time.
  const cell = text.slice(start, end);
  const opening = skipSpaces(cell, 0);
  if (opening === cell.length || cell.charCodeAt(opening) !== quote) return cell;
  const closing = closingQuote(cell, opening);
  if (closing < 0 || skipSpaces(cell, closing + 1) !== cell.length) return cell;
  const inner = cell.slice(opening + 1, closing);
  return inner.includes('"') ? inner.replaceAll('""', '"') : inner;
}

/** A quote that does not close at a cell's end is ordinary text, so that it spoils one row at most. */
function cellEnd(text: string, start: number, separator: number): number {
  let at = skipSpaces(text, start);
  if (text.charCodeAt(at) === quote) {
    const closing = closingQuote(text, at);
    const after = skipSpaces(text, closing + 1);
    if (closing >= 0 && endsCell(text, after, separator)) return after;
  }
  while (!endsCell(text, at, separator)) at++;
  return at;
}

function endsCell(text: string, at: number, separator: number): boolean {
  if (at >= text.length) return true;
  const code = text.charCodeAt(at);
  return code === separator || code === lineFeed || code === carriageReturn;
}

function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && at + 1 < text.length && text.charCodeAt(at + 1) === quote) at = text.indexOf('"', at + 2);
  return at;
}

function skipSpaces(text: string, from: number): number {
  let at = from;
  while (at < text.length && text.charCodeAt(at) === space) at++;
  return at;
}
