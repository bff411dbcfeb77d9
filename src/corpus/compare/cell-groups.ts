import { groups } from 'd3-array';
import { foldName } from '../../formats/fold-name';
import { checkColumns, contourCheckColumn, recordingCheckColumn } from '../contours/checksum';
import { creakColumn } from '../contours/creak';

const otherSpellings = new Map([
  ['f0s', 'f0'],
  ['durs', 'dur'],
]);

/** What sampling a pitch track gives. */
export const sampledIds = ['f0', 'dur', 'intensity', contourCheckColumn];
/** Cells that are right only together: one side's `f0` with the other's `f0_ref` is a contour that nobody spoke. */
export const contourIds = [...sampledIds, 'f0_ref', 'f0_edits', creakColumn, recordingCheckColumn];
/** Nobody's work: they follow their contour, and make no clash of their own. */
export const derivedIds = [...checkColumns, creakColumn];
export const boundaryIds = ['start', 'end'];
/** A contour, and the stretch that it was sampled in. */
export const speechIds = [...boundaryIds, ...contourIds];

/** Why several cells of a row clash as one. `sampling` is a new contour among others that were sampled anew. */
export type ClashGroup = 'contour' | 'boundaries' | 'sampling';

/** The same for each spelling of a column's name. */
export function columnId(name: string): string {
  return otherSpellings.get(foldName(name)) ?? foldName(name);
}

/** The clashing cells that one choice settles, for each choice that there is to make. */
export function choicesAmong<Clash extends { column: string; group?: ClashGroup; removedBy?: string }>(
  clashes: readonly Clash[],
  rowOf: (clash: Clash) => number | string,
): Clash[][] {
  const scopeOf = ({ removedBy, group, column }: Clash): string => (removedBy ? '' : (group ?? `:${column}`));
  return groups(clashes, (clash) => `${rowOf(clash)}\0${scopeOf(clash)}`).map(([, cells]) => cells);
}
