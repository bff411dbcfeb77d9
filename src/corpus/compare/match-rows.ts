import { group, range } from 'd3-array';
import type { Corpus } from '../table/corpus';
import { defaultLabelColumn } from '../labels/labels';
import { Version } from './version';

/** For each row of `from`, the same row in `to`, or -1. With `among`, only those rows take part. */
export function matchRows(from: Corpus, to: Corpus, among?: { from: number[]; to: number[] }): Int32Array {
  const matches = new Int32Array(from.rowCount).fill(-1);
  if (!among && haveSameOrder(from, to)) return matches.map((_, row) => row);

  const targets = group(among?.to ?? range(to.rowCount), (row) => to.plainKey(row));
  const sources = group(among?.from ?? range(from.rowCount), (row) => from.plainKey(row));
  const versions = [new Version(from), new Version(to)] as const;
  for (const [key, rows] of sources) {
    const candidates = targets.get(key);
    if (!candidates) continue;
    if (rows.length === 1 && candidates.length === 1) matches[rows[0]] = candidates[0];
    else matchTwins(versions, rows, candidates, matches);
  }
  return matches;
}

/** The rows, of `count`, that no match points to. */
export function unmatchedRows(matches: Int32Array, count: number): number[] {
  const matched = new Uint8Array(count);
  for (const row of matches) if (row >= 0) matched[row] = 1;
  return range(count).filter((row) => !matched[row]);
}

function haveSameOrder(a: Corpus, b: Corpus): boolean {
  return (
    a.rowCount === b.rowCount &&
    a.duplicates.length === 0 &&
    a.keys.every((key, row) => key === b.plainKey(row))
  );
}

/** Rows that share a key are paired by as much of their content as agrees, so a label stays with its own row. */
function matchTwins(
  [from, to]: readonly [Version, Version],
  rows: number[],
  candidates: number[],
  matches: Int32Array,
): void {
  const shared = from.columns.filter((id) => to.has(id));
  const passes = [
    shared,
    shared.filter((id) => id !== defaultLabelColumn),
    shared.filter((id) => ['f0', 'info', 'speaker'].includes(id)),
    shared.filter((id) => id === 'f0'),
  ];
  const free = new Set(candidates);
  let left = rows;
  for (const ids of passes) {
    const content = (version: Version, row: number): string =>
      ids.map((id) => version.meaning(row, id)).join('\0');
    const waiting = group([...free].reverse(), (row) => content(to, row));
    for (const row of left) matches[row] = waiting.get(content(from, row))?.pop() ?? -1;
    for (const row of left) free.delete(matches[row]);
    left = left.filter((row) => matches[row] < 0);
  }
  if (left.length === 1 && free.size === 1) [matches[left[0]]] = free;
}
