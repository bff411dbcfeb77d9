import type { Side } from './align';

/** What to call the two sides of a merge. Git's "ours" is the colleague's work in a rebase, or under a stash. */
export interface SideNames extends Record<Side, string> {
  /** The side that holds the user's own work or, if neither does, the one that they stand on. */
  own: Side;
}

export function otherSide(side: Side): Side {
  return side === 'ours' ? 'theirs' : 'ours';
}
