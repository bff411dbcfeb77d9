import { foldName } from '../fold-name';
import { recordCells, scanRecords } from './scan';

const separators = [',', ';', '\t', '|'];
const sampledRecords = 60;
/** Keeps the search quick when the first lines are huge. */
const sampledCharacters = 1_000_000;

export interface HeaderPlace {
  separator: string;
  /** The header's first character. */
  start: number;
}

interface Candidate extends HeaderPlace {
  named: boolean;
  hasWords: boolean;
  fitsRows: boolean;
  width: number;
}

/**
 * Finds the header and the separator together, below any title. The best line holds one of the
 * `expected` names and is as wide as the rows under it.
 */
export function findHeader(text: string, expected: readonly string[]): HeaderPlace | undefined {
  const [preamble, declared] = /^\uFEFF?(?:"?sep=(.)"?[,;\t]*(?:\r\n?|\n))?/i.exec(text) ?? [''];
  const sample = text.slice(0, sampledCharacters);
  // The comma stands for a table of one column too.
  const possible = separators.filter((separator) => separator === ',' || sample.includes(separator));
  const candidates = (declared ? [declared] : possible).flatMap((separator) =>
    candidatesFor(sample, separator, preamble.length, expected),
  );
  const rank = (line: Candidate): number =>
    8 * Number(line.named) + 4 * Number(line.hasWords) + 2 * Number(line.fitsRows) + Number(line.width > 1);
  return candidates.sort((a, b) => rank(b) - rank(a) || a.start - b.start || b.width - a.width)[0];
}

function candidatesFor(
  text: string,
  separator: string,
  from: number,
  expected: readonly string[],
): Candidate[] {
  const records = scanRecords(text, separator, from, sampledRecords);
  const lines = Array.from({ length: records.count }, (_, record) =>
    recordCells(text, records, record).map(foldName),
  );
  const widths = lines.map((cells) => cells.findLastIndex((cell) => cell !== '') + 1);
  return lines.map((cells, record) => {
    const below = lines.slice(record + 1);
    // R leaves its column of row names out of the header, so a row may be one cell wider.
    const fitting = below.filter(
      (row, index) => row.length >= widths[record] && widths[record + 1 + index] <= widths[record] + 1,
    );
    return {
      separator,
      start: records.bounds[records.firstBound[record]],
      named: expected.some((name) => cells.includes(name)),
      hasWords: cells.some((cell) => /\p{L}/u.test(cell)),
      fitsRows: widths[record] > 1 && fitting[0] === below[0] && fitting.length >= below.length / 2,
      width: widths[record],
    };
  });
}
