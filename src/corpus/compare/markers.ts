import { group } from 'd3-array';
import { findConflictMarker, formatConflict, splitConflicts } from '../../formats/csv/conflicts';
import { lineEndAt } from '../../formats/csv/lines';
import { tableText } from '../../formats/csv/read';
import { spliceToBytes } from '../../formats/splice';
import { encodeText } from '../../formats/text';
import type { Conventions } from '../table/conventions';
import { parseCorpus, type Corpus } from '../table/corpus';
import { editedRowText } from '../table/edits';
import type { Side } from './align';
import { mergeCorpora, type Clash, type Merge } from './merge';
import { otherSide } from './sides';

/**
 * Merges the two sides of a file that holds conflict markers; undefined if it holds none. Plain markers do not
 * say what the rows were before, so for those `readBase` is asked for the common ancestor. The side that is
 * `own` becomes the merge's "ours".
 */
export async function resolveConflictMarkers(
  bytes: Uint8Array,
  path: string,
  readBase?: () => Promise<Uint8Array | undefined>,
  conventions?: Conventions,
  own: Side = 'ours',
): Promise<Merge | undefined> {
  const { text, encoding } = tableText(bytes, path);
  if (findConflictMarker(text) < 0) return undefined;
  const sides = splitConflicts(text, path);
  const parse = (side: string): Corpus => parseCorpus(encodeText(side, encoding), path, conventions);
  const base = sides.base === undefined ? await readBase?.() : encodeText(sides.base, encoding);
  return mergeCorpora(parseBase(base, path, conventions), parse(sides[own]), parse(sides[otherSide(own)]));
}

/**
 * Where both sides added the file, git gives an empty ancestor. Where each has merged the other, it makes one by
 * merging theirs, and leaves the markers in: a cell that clashed there is taken as it was before.
 */
export function parseBase(
  bytes: Uint8Array | undefined,
  path: string,
  conventions?: Conventions,
): Corpus | undefined {
  if (!bytes?.length) return undefined;
  const { text, encoding } = tableText(bytes, path);
  if (findConflictMarker(text) < 0) return parseCorpus(bytes, path, conventions);
  const { base } = splitConflicts(text, path);
  return base === undefined ? undefined : parseCorpus(encodeText(base, encoding), path, conventions);
}

/** The merged file with markers around each row that still clashes. `resolveConflictMarkers` undoes it. */
export function markClashes({ bytes, clashes }: Merge, path: string): Uint8Array {
  if (clashes.length === 0) return bytes;
  const corpus = parseCorpus(bytes, path);
  const { table } = corpus;
  const { text, encoding } = table.data;
  const splices = [...group(clashes, ({ key }) => corpus.rowOf(key) ?? -1)]
    .filter(([row]) => row >= 0)
    .map(([row, cells]) => {
      const rowAs = (side: 'base' | 'ours' | 'theirs'): string | undefined => {
        if (cells[0].removedBy === side) return undefined;
        const value = (clash: Clash): [number, string] => [table.require(clash.column), clash[side]];
        return editedRowText(table, row, new Map(cells.map(value)));
      };
      const sides = { ours: rowAs('ours'), base: rowAs('base'), theirs: rowAs('theirs') };
      const span = table.rowSpan(row);
      return {
        ...span,
        text: formatConflict(sides, lineEndAt(text, span.end) || lineEndAt(text, table.rowSpan(-1).end)),
      };
    });
  return spliceToBytes(text, splices, encoding);
}
