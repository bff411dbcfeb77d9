import { descending, group } from 'd3-array';
import type { Stretch } from '../../formats/audio/sound';
import { rowKey } from '../table/corpus';
import { lengthOf } from './stretches';

/** What makes a row the row it is, whether it stands in a table or is about to be written to one. */
export interface RowIdentity {
  file: string;
  /** Undefined for a whole recording. */
  stretch?: Stretch;
  channel?: number;
  /** The word, syllable or interval. Undefined where rows have no text, and only their times tell. */
  text?: string;
}

interface Overlap {
  from: number;
  to: number;
  /** Of the length that has to be mostly shared. */
  part: number;
  seconds: number;
}

/**
 * For each of `from`, the index of the same row in `to`, or -1. Rows are the same if they have the same file,
 * channel and times, or else if one is the other with its boundaries moved: see `matchMoved`.
 */
export function matchIdentities(from: readonly RowIdentity[], to: readonly RowIdentity[]): Int32Array {
  const channelOf = comparableChannel(from, to);
  const [sources, targets] = [from, to].map((rows) =>
    rows.map((row) => ({ ...row, channel: channelOf(row) })),
  );
  const keyOf = ({ file, stretch, channel }: RowIdentity): string => rowKey(file, stretch, channel);
  const free = group([...targets.keys()].reverse(), (index) => keyOf(targets[index]));
  const matches = Int32Array.from(sources, (row) => free.get(keyOf(row))?.pop() ?? -1);

  const left = [...sources.keys()].filter((index) => matches[index] < 0);
  const offered = [...free.values()].flat().sort((a, b) => a - b);
  matchMoved(
    left.map((index) => sources[index]),
    offered.map((index) => targets[index]),
  ).forEach((match, at) => (matches[left[at]] = offered[match] ?? -1));
  return matches;
}

/**
 * Pairs rows of one file and channel that have the same text, in any case, and share more than half of the shorter one.
 * With no text it must be half of the longer, or a row would pass its label to a scrap of itself.
 * The best overlaps are paired first, so that the answer is the same in both directions.
 */
function matchMoved(from: readonly RowIdentity[], to: readonly RowIdentity[]): Int32Array {
  const spans = [from, to].flatMap((rows, side) =>
    rows.flatMap(({ stretch, ...row }, index) => (stretch ? { ...row, stretch, side, index } : [])),
  );
  spans.sort((a, b) => a.stretch.startSeconds - b.stretch.startSeconds);
  const alike = group(spans, ({ file, channel, text = '' }) =>
    rowKey(`${file}\0${text.toLowerCase()}`, undefined, channel),
  );

  const overlaps: Overlap[] = [];
  for (const members of alike.values()) {
    const open: (typeof spans)[] = [[], []];
    for (const span of members) {
      const { startSeconds, endSeconds } = span.stretch;
      open[1 - span.side] = open[1 - span.side].filter(({ stretch }) => stretch.endSeconds > startSeconds);
      for (const other of open[1 - span.side]) {
        const seconds = Math.min(endSeconds, other.stretch.endSeconds) - startSeconds;
        const part =
          seconds / (span.text ? Math.min : Math.max)(lengthOf(span.stretch), lengthOf(other.stretch));
        const [source, target] = span.side === 0 ? [span, other] : [other, span];
        if (seconds > 0 && part > 0.5) overlaps.push({ from: source.index, to: target.index, part, seconds });
      }
      open[span.side].push(span);
    }
  }

  overlaps.sort((a, b) => descending(a.part, b.part) || descending(a.seconds, b.seconds));
  const matches = new Int32Array(from.length).fill(-1);
  const taken = new Uint8Array(to.length);
  for (const overlap of overlaps) {
    if (matches[overlap.from] >= 0 || taken[overlap.to]) continue;
    matches[overlap.from] = overlap.to;
    taken[overlap.to] = 1;
  }
  return matches;
}

/** A row's channel, unless one side names none for its file and the other only one, which is then the same speech. */
export function comparableChannel(
  from: readonly RowIdentity[],
  to: readonly RowIdentity[],
): (row: RowIdentity) => number | undefined {
  const [ofFrom, ofTo] = [from, to].map((rows) => {
    const channels = new Map<string, Set<number | undefined>>();
    for (const { file, channel } of rows)
      channels.set(rowKey(file), (channels.get(rowKey(file)) ?? new Set<number | undefined>()).add(channel));
    return channels;
  });
  return ({ file, channel }) => {
    const sides = [ofFrom.get(rowKey(file)), ofTo.get(rowKey(file))];
    const isUnsaid = sides.every((side) => side?.size === 1) && sides.some((side) => side?.has(undefined));
    return isUnsaid ? undefined : channel;
  };
}
