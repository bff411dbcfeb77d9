import { group, range, rollup } from 'd3-array';
import { rowKey, type Corpus } from '../table/corpus';
import { recordingCheckColumn } from '../contours/checksum';
import { defaultLabelColumn } from '../labels/labels';
import { Version } from '../compare/version';
import { comparableChannel, matchIdentities, type RowIdentity } from './identity';

/** The columns that hold a row's own text, each named for the unit that the row is. */
const unitColumns = ['word', 'syllable', 'interval', 'phrase'];

/**
 * For each row of `from`, the same row in `to`, or -1: the one with its key, or else the one that it is with its
 * boundaries moved or its recording renamed. With `among`, only those rows take part.
 */
export function matchRows(from: Corpus, to: Corpus, among?: { from: number[]; to: number[] }): Int32Array {
  const matches = new Int32Array(from.rowCount).fill(-1);
  const versions = [new Version(from), new Version(to)] as const;
  if (!among && haveSameOrder(...versions)) return matches.map((_, row) => row);

  const [fromRows, toRows] = [among?.from ?? range(from.rowCount), among?.to ?? range(to.rowCount)];
  const channelOf =
    from.hasChannels || to.hasChannels
      ? comparableChannel(
          fromRows.map((row) => identityOf(from, row)),
          toRows.map((row) => identityOf(to, row)),
        )
      : undefined;
  const keyOf = (corpus: Corpus, row: number): string =>
    rowKey(corpus.file(row), corpus.stretch(row), channelOf?.(identityOf(corpus, row)));
  const targets = group(toRows, (row) => keyOf(to, row));
  const strays: number[][] = [];
  const hasKeyInBoth = new Uint8Array(to.rowCount);
  for (const [key, rows] of group(fromRows, (row) => keyOf(from, row))) {
    const candidates = targets.get(key);
    if (!candidates) strays.push(rows);
    else if (rows.length === 1 && candidates.length === 1) matches[rows[0]] = candidates[0];
    else matchTwins(versions, rows, candidates, matches);
    for (const row of candidates ?? []) hasKeyInBoth[row] = 1;
  }

  const [left, offered] = [strays.flat(), toRows.filter((row) => !hasKeyInBoth[row])];
  if (left.length === 0 || offered.length === 0) return matches;
  const textOf = sharedText(versions);
  const newNames = renamedRecordings(versions, left, offered);
  const [sources, destinations] = [left, offered].map((rows, side) =>
    rows.map((row) => {
      const identity = identityOf(versions[side].corpus, row);
      return {
        ...identity,
        file: newNames.get(identity.file) ?? identity.file,
        channel: channelOf?.(identity),
        text: textOf(versions[side], row),
      };
    }),
  );
  matchIdentities(sources, destinations).forEach((match, at) => (matches[left[at]] = offered[match] ?? -1));
  return matches;
}

/** Reads a row's word, or other text, from the columns that both versions have. Empty if there is none. */
export function sharedText(versions: readonly Version[]): (version: Version, row: number) => string {
  const shared = (ids: string[]): string[] =>
    ids.filter((id) => versions.every((version) => version.has(id)));
  const ids = shared(unitColumns).length > 0 ? shared(unitColumns) : shared(['info']);
  return (version, row) => {
    const texts = ids.map((id) => version.meaning(row, id));
    return texts.some(Boolean) ? texts.join('\0') : '';
  };
}

/** With the text of `textColumn`, if the corpus has that. */
export function identityOf(corpus: Corpus, row: number, textColumn?: string): RowIdentity {
  const column = textColumn === undefined ? -1 : corpus.table.find(textColumn);
  return {
    file: corpus.file(row),
    stretch: corpus.stretch(row),
    channel: corpus.channel(row),
    text: column < 0 ? undefined : corpus.table.cell(row, column),
  };
}

/** The rows, of `count`, that no match points to. */
export function unmatchedRows(matches: Int32Array, count: number): number[] {
  const matched = new Uint8Array(count);
  for (const row of matches) if (row >= 0) matched[row] = 1;
  return range(count).filter((row) => !matched[row]);
}

/** Whether each row is where it was. Only an edited row can have changed places with a duplicate. */
function haveSameOrder(a: Version, b: Version): boolean {
  const { rowCount } = a.corpus;
  if (rowCount !== b.corpus.rowCount) return false;
  const edited = new Set<string>();
  for (let row = 0; row < rowCount; row++) {
    if (a.hasSameText(row, b, row)) continue;
    const key = a.corpus.plainKey(row);
    if (key !== b.corpus.plainKey(row) || edited.has(key)) return false;
    edited.add(key);
  }
  return true;
}

/** The new name of each recording that left under one name and came under one other, with the same content. */
function renamedRecordings(
  [from, to]: readonly [Version, Version],
  left: number[],
  offered: number[],
): Map<string, string> {
  const renames = new Map<string, string>();
  if (!from.has(recordingCheckColumn) || !to.has(recordingCheckColumn)) return renames;
  const namesByContent = (version: Version, rows: number[], other: Version): Map<string, string[]> => {
    const stayed = new Set(other.corpus.files);
    return rollup(
      rows.filter((row) => !stayed.has(version.corpus.file(row))),
      (alike) => [...new Set(alike.map((row) => version.corpus.file(row)))],
      (row) => version.meaning(row, recordingCheckColumn),
    );
  };
  const arrived = namesByContent(to, offered, from);
  for (const [content, names] of namesByContent(from, left, to)) {
    const newNames = arrived.get(content);
    if (content !== '' && names.length === 1 && newNames?.length === 1) renames.set(names[0], newNames[0]);
  }
  return renames;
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
