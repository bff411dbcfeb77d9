import { descending } from 'd3-array';
import { speechIds } from './cell-groups';
import { isNamed, type Version } from './version';

/** The share of its values that a column must keep to be the same one: where it stood, and elsewhere. */
const keptInPlace = 0.5;
const keptElsewhere = 0.9;

/**
 * The old id of each renamed column, by its new one. `oldRows` gives each row's number before, or -1.
 * A column with no values to know it by must stay in its place, and stay empty.
 */
export function findRenames(
  before: Version,
  after: Version,
  oldRows: ArrayLike<number>,
): Map<string, string> {
  const onlyIn = (version: Version, other: Version): string[] =>
    version.columns.filter((id) => isNamed(id) && !other.has(id) && !speechIds.includes(id));
  const [gone, added] = [onlyIn(before, after), onlyIn(after, before)];
  const placeOf = (version: Version, other: Version, id: string): number =>
    version.columns.slice(0, version.columns.indexOf(id)).filter((earlier) => other.has(earlier)).length;

  const candidates = gone.flatMap((oldId) =>
    added.flatMap((id) => {
      const share = shareKept(before, oldId, after, id, oldRows);
      const isInPlace = placeOf(before, after, oldId) === placeOf(after, before, id);
      return share >= (isInPlace ? keptInPlace : keptElsewhere) && (isInPlace || Number.isFinite(share))
        ? { oldId, id, share }
        : [];
    }),
  );
  const renames = new Map<string, string>();
  for (const { oldId, id } of candidates.sort((a, b) => descending(a.share, b.share)))
    if (!renames.has(id) && ![...renames.values()].includes(oldId)) renames.set(id, oldId);
  return renames;
}

/** Infinite if both columns are empty. */
function shareKept(
  before: Version,
  oldId: string,
  after: Version,
  id: string,
  oldRows: ArrayLike<number>,
): number {
  let [filled, kept, isEmptyNow] = [0, 0, true];
  for (let row = 0; row < oldRows.length; row++) {
    const [old, now] = [before.meaning(oldRows[row], oldId), after.meaning(row, id)];
    isEmptyNow &&= now === '';
    if (old === '') continue;
    filled++;
    if (old === now) kept++;
  }
  return filled > 0 ? kept / filled : isEmptyNow ? Infinity : 0;
}
