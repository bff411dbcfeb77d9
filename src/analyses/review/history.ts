import { range } from 'd3-array';
import { isInputError } from '../../base/errors';
import { matchRows } from '../../corpus/keys/match-rows';
import { parseCorpus, type Corpus } from '../../corpus/table/corpus';
import { encodeText } from '../../formats/text';

/** A corpus cut down to one row and its duplicates: all that it takes to find the row in another version. */
export interface Excerpt {
  bytes: Uint8Array;
  row: number;
}

/** `twins` are all the rows that have a duplicate, which takes long to work out in a large corpus. */
export function excerptOf(
  corpus: Corpus,
  row: number,
  twins: Iterable<number> = corpus.duplicates.flat(),
): Excerpt {
  const { table } = corpus;
  const rows = [...new Set([...twins, row])].filter(
    (other) => corpus.plainKey(other) === corpus.plainKey(row),
  );
  const lines = [table.data.text.slice(0, table.rowSpan(-1).end), ...rows.map((twin) => table.rowText(twin))];
  return { bytes: encodeText(lines.join('\n'), table.data.encoding), row: rows.indexOf(row) };
}

/** The label that a row had in another version. Undefined if that lacks the row, or is no corpus. */
export function labelInVersion(input: {
  excerpt: Excerpt;
  column: string;
  bytes: Uint8Array;
}): string | undefined {
  try {
    const [excerpt, version] = [input.excerpt.bytes, input.bytes].map((bytes) => parseCorpus(bytes, ''));
    const to = range(version.rowCount).filter((row) => version.plainKey(row) === excerpt.plainKey(0));
    const matches = matchRows(excerpt, version, { from: range(excerpt.rowCount), to });
    return version.labels(input.column)[matches[input.excerpt.row]];
  } catch (error) {
    if (!isInputError(error)) throw error;
    return undefined;
  }
}
