import { group, range } from 'd3-array';
import { Version } from '../compare/version';
import { rowKey, type Corpus } from '../table/corpus';
import { matchIdentities, type RowIdentity } from './identity';
import { matchFiles } from './match-files';
import { identityOf, matchRows, sharedText } from './match-rows';

/**
 * For each row of `from`, the row of `to` that it stands for, or -1 if there is none or several. Unlike two
 * versions of a corpus, two people's tables may spell a file's name in their own ways, and repeat a row.
 */
export function counterparts(from: Corpus, to: Corpus): Int32Array {
  const matches = matchRows(from, to);
  // Duplicates can be paired only where both tables have them all.
  const twinCounts = new Map(from.duplicates.map((rows) => [from.plainKey(rows[0]), rows.length]));
  const inDoubt = new Set(
    to.duplicates.filter((rows) => twinCounts.get(to.plainKey(rows[0])) !== rows.length).flat(),
  );
  matches.forEach((match, row) => inDoubt.has(match) && (matches[row] = -1));
  if (matches.includes(-1)) matchLoosely(from, to, matches);
  return matches;
}

/** Matches anew the rows of each recording that has a row with no match. */
function matchLoosely(from: Corpus, to: Corpus, matches: Int32Array): void {
  const rowsOfFile = group(range(to.rowCount), (row) => rowKey(to.files[row]));
  const named = matchFiles(
    from.files,
    Array.from(rowsOfFile.keys(), (file) => ({ file })),
  );
  const versions = [new Version(from), new Version(to)];
  const textOf = sharedText(versions);
  const byKey = (version: Version, rows: number[]): { identity: RowIdentity; rows: number[] }[] => {
    const identify = (row: number): RowIdentity => {
      const { stretch, channel } = identityOf(version.corpus, row);
      return {
        file: '',
        stretch: to.hasStretches ? stretch : undefined,
        channel: to.hasChannels ? channel : undefined,
        text: textOf(version, row),
      };
    };
    const keyOf = ({ file, stretch, channel }: RowIdentity): string => rowKey(file, stretch, channel);
    const alike = group(rows, (row) => keyOf(identify(row)));
    return Array.from(alike.values(), (rows) => ({ identity: identify(rows[0]), rows }));
  };

  for (const [file, rows] of named.rows) {
    if (rows.every((row) => matches[row] >= 0)) continue;
    const [sources, targets] = [byKey(versions[0], rows), byKey(versions[1], rowsOfFile.get(file) ?? [])];
    const [wanted, offered] = [sources, targets].map((side) => side.map(({ identity }) => identity));
    matchIdentities(wanted, offered).forEach((match, index) => {
      const found = match < 0 ? [-1] : targets[match].rows;
      if (found.length === 1) for (const row of sources[index].rows) matches[row] = found[0];
    });
  }
}
