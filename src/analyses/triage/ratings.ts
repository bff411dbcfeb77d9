import { extent, mean, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Corpus } from '../../corpus/table/corpus';
import { foldName } from '../../formats/fold-name';
import type { Pair } from '../../learn/ranker';
import type { Random } from '../../numeric/random';

const namedLevels = new Map([
  ['low', 0],
  ['medium', 0.5],
  ['high', 1],
]);
/** People disagree about smaller differences, so those make no pair. As a share of the scale. */
const leastDifference = 0.25;
const pairsPerItem = 10;

/**
 * Each row's mean over the columns, on a scale from 0 to 1, or NaN. Cells hold numbers, or low, medium and
 * high, or else any labels, of which those in `high` count as 1 and the others as 0.
 */
export function readRatings(corpus: Corpus, columns: readonly string[], high?: readonly string[]): number[] {
  const highLabels = high && new Set(high.map(foldName));
  const kinds = new Set<string>();
  const byColumn = columns.map((name) => {
    const column = corpus.table.require(name);
    return corpus.labels(name).map((label, row) => {
      if (label === '' || (!highLabels && /^\s*(NA|NaN)\s*$/i.test(label))) return NaN;
      if (highLabels) return Number(highLabels.has(foldName(label)));
      const level = namedLevels.get(foldName(label));
      const rating = level ?? corpus.table.number(row, column);
      kinds.add(level === undefined ? 'numbers' : 'words');
      if (!Number.isNaN(rating) && kinds.size === 1) return rating;
      throw new InputError(
        `${corpus.table.place(row)}: "${label}" in "${name}" is not a level of arousal like the others. Use either numbers or low, medium and high, or say which labels are high.`,
      );
    });
  });
  const ratings = range(corpus.rowCount).map((row) => mean(byColumn, (cells) => cells[row]) ?? NaN);
  const [lowest = NaN, highest = NaN] = extent(ratings);
  return ratings.map((rating) => (rating - lowest) / (highest - lowest));
}

/** 1 for high, 0 for low, and -1 for a rating that is missing or exactly between. */
export function classOf(rating: number): number {
  return rating > 0.5 ? 1 : rating < 0.5 ? 0 : -1;
}

/** Each of the items against some others, drawn at random, whose ratings clearly differ from its own. */
export function drawPairs(ratings: readonly number[], items: readonly number[], random: Random): Pair[] {
  const rated = items.filter((item) => !Number.isNaN(ratings[item]));
  return rated.flatMap((item) => {
    const others = rated.filter((other) => Math.abs(ratings[other] - ratings[item]) >= leastDifference);
    return range(Math.min(pairsPerItem, others.length)).map((): Pair => {
      const other = others[random.below(others.length)];
      return ratings[item] > ratings[other] ? [item, other] : [other, item];
    });
  });
}
