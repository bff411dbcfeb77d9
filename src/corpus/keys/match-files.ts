import { group } from 'd3-array';
import { foldedParts } from '../recordings/list';
import { sharedEnding, splitName } from '../recordings/names';

/** Which rows of a table name which recording. */
export interface RowsByFile {
  /** By the recording's `file`. */
  rows: Map<string, number[]>;
  /** The rows that name no recording, or could mean several. */
  unmatched: number[];
}

/** A cell may differ in case, Unicode form, slashes and extension, and may give more or fewer folders. */
export function matchFiles(column: readonly string[], recordings: readonly { file: string }[]): RowsByFile {
  const partsOf = (path: string): string[] => foldedParts(splitName(path.replaceAll('\\', '/')).stem);
  const entries = recordings.map(({ file }) => ({ file, parts: partsOf(file) }));
  const byName = group(entries, ({ parts }) => parts.at(-1));
  const exact = new Map(recordings.map(({ file }) => [file.normalize(), file]));

  const findLoosely = (cell: string): string | undefined => {
    const parts = partsOf(cell);
    const fitting = (byName.get(parts.at(-1)) ?? []).filter(
      (entry) => sharedEnding(parts, entry.parts) === Math.min(parts.length, entry.parts.length),
    );
    const whole = fitting.filter((entry) => entry.parts.length === parts.length);
    const best = whole.length > 0 ? whole : fitting;
    return best.length === 1 ? best[0].file : undefined;
  };

  const cells = group(column.keys(), (row) => column[row].trim().normalize());
  const matches = Array.from(cells, ([cell, rows]) => ({
    cell,
    rows,
    file: exact.get(cell) ?? findLoosely(cell),
  }));
  const result: RowsByFile = { rows: new Map(), unmatched: [] };
  for (const { cell, rows, file } of matches) {
    // "a.mp3" is not "a.wav" if that has a row of its own.
    const isTaken =
      file !== undefined &&
      !exact.has(cell) &&
      cells.has(file.normalize()) &&
      splitName(cell).kind &&
      splitName(file).kind;
    if (file === undefined || isTaken) rows.forEach((row) => result.unmatched.push(row));
    else result.rows.set(file, (result.rows.get(file) ?? []).concat(rows));
  }
  return result;
}
