import { range } from 'd3-array';
import type { Corpus } from '../table/corpus';
import { matchRows, unmatchedRows } from '../keys/match-rows';

export type Side = 'ours' | 'theirs';

/** One row's place in each version, or -1. */
export interface RowTriple {
  base: number;
  ours: number;
  theirs: number;
}

/** Every row that either side has, in our order. One that only they have follows the row that it follows there. */
export function alignRows(base: Corpus | undefined, ours: Corpus, theirs: Corpus): RowTriple[] {
  const ourRows = range(ours.rowCount).map((row) => ({ base: -1, ours: row, theirs: -1 }));
  const theirRows = range(theirs.rowCount).map((row) => ({ base: -1, ours: -1, theirs: row }));
  const [inOurs, inTheirs] = [ours, theirs].map((side) => (base ? matchRows(base, side) : new Int32Array()));
  const join = (ourRow: number, theirRow: number): void => {
    ourRows[ourRow].theirs = theirRow;
    theirRows[theirRow].ours = ourRow;
  };
  inOurs.forEach((ourRow, baseRow) => {
    const theirRow = inTheirs[baseRow];
    if (ourRow >= 0) ourRows[ourRow].base = baseRow;
    if (theirRow >= 0) theirRows[theirRow].base = baseRow;
    if (ourRow >= 0 && theirRow >= 0) join(ourRow, theirRow);
  });
  const added = { from: unmatchedRows(inOurs, ours.rowCount), to: unmatchedRows(inTheirs, theirs.rowCount) };
  matchRows(ours, theirs, added).forEach((theirRow, ourRow) => theirRow >= 0 && join(ourRow, theirRow));

  const followers = new Map<number, RowTriple[]>([[-1, []]]);
  let leader = -1;
  for (const rows of theirRows) {
    if (rows.ours >= 0) leader = rows.ours;
    else if (followers.has(leader)) followers.get(leader)?.push(rows);
    else followers.set(leader, [rows]);
  }
  const aligned = followers.get(-1) ?? [];
  for (const rows of ourRows) {
    aligned.push(rows);
    followers.get(rows.ours)?.forEach((follower) => aligned.push(follower));
  }
  return aligned;
}
