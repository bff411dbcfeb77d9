import { range } from 'd3-array';
import { isInputError } from '../../base/errors';
import { columnId } from '../../corpus/compare/cell-groups';
import { findRenames } from '../../corpus/compare/renames';
import { Version } from '../../corpus/compare/version';
import { recordingCheckColumn } from '../../corpus/contours/checksum';
import { matchRows } from '../../corpus/keys/match-rows';
import type { Conventions } from '../../corpus/table/conventions';
import { parseCorpus, rowKey, type Corpus } from '../../corpus/table/corpus';
import { encodeText } from '../../formats/text';

/** A corpus cut down to one row and those that could be taken for it: all that it takes to find it again. */
export interface Excerpt {
  bytes: Uint8Array;
  row: number;
  key: string;
  /** The column that is followed, by the name that it has there. */
  column: string;
}

interface Search {
  /** The row as it has been, to be tried in turn. */
  excerpts: Excerpt[];
  bytes: Uint8Array;
  conventions?: Conventions;
}

type Found = { label: string; excerpt: Excerpt } | undefined;

const nearSeconds = 10;

/**
 * Reads a row's label in ever older versions. Boundaries that were moved again and again end up far from where
 * they began, so the row is also looked for as it was last seen.
 */
export function followLabel(
  corpus: Corpus,
  row: number,
  column: string,
  find: (search: Search, fraction: number) => Promise<Found> | Found = labelInVersion,
): (bytes: Uint8Array, fraction: number) => Promise<string | undefined> {
  let excerpts = [excerptOf(corpus, row, column)];
  return async (bytes, fraction) => {
    const found = await find({ excerpts, bytes, conventions: corpus.conventions }, fraction);
    if (found) excerpts = [found.excerpt, ...excerpts.filter(({ key }) => key !== found.excerpt.key)];
    return found?.label;
  };
}

/** Undefined if the version lacks the row, or is no corpus. */
export function labelInVersion({ excerpts, bytes, conventions }: Search): Found {
  try {
    const version = parseCorpus(bytes, '', conventions);
    for (const excerpt of excerpts) {
      const known = parseCorpus(excerpt.bytes, '');
      const among = { from: range(known.rowCount), to: rowsNear(known, excerpt.row, version) };
      const matches = matchRows(known, version, among);
      const row = matches[excerpt.row];
      if (row < 0) continue;
      const before = new Version(version);
      const oldId = findRenames(before, new Version(known), matches).get(columnId(excerpt.column));
      const column = oldId === undefined ? excerpt.column : before.name(oldId);
      return { label: version.labels(column)[row], excerpt: excerptOf(version, row, column) };
    }
  } catch (error) {
    if (!isInputError(error)) throw error;
  }
  return undefined;
}

function excerptOf(corpus: Corpus, row: number, column: string): Excerpt {
  const { table } = corpus;
  const rows = rowsNear(corpus, row, corpus);
  const lines = [table.data.text.slice(0, table.rowSpan(-1).end), ...rows.map((near) => table.rowText(near))];
  return {
    bytes: encodeText(lines.join('\n'), table.data.encoding),
    row: rows.indexOf(row),
    key: corpus.plainKey(row),
    column,
  };
}

function rowsNear(corpus: Corpus, row: number, version: Corpus): number[] {
  const [file, own] = [rowKey(corpus.file(row)), corpus.stretch(row)];
  // A recording may have had another name.
  const content = corpus.table.cell(row, corpus.table.find(recordingCheckColumn));
  const contents = content === '' ? [] : version.texts(recordingCheckColumn);
  return range(version.rowCount).filter((other) => {
    if (other === row && version === corpus) return true;
    if (rowKey(version.files[other]) !== file && (content === '' || contents[other] !== content))
      return false;
    const stretch = version.stretch(other);
    if (!own || !stretch) return own === stretch;
    return (
      Math.max(stretch.startSeconds - own.endSeconds, own.startSeconds - stretch.endSeconds) < nearSeconds
    );
  });
}
