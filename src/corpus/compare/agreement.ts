import { descending, groups, range, sum } from 'd3-array';
import { countLabels } from '../labels/labels';
import { kappaWithInterval } from './kappa';

/** One rater's label for each row. The empty string is a missing label. */
export interface Rater {
  name: string;
  labels: readonly string[];
}

/** A cell of a confusion matrix. */
export interface Confusion {
  first: string;
  second: string;
  rows: number[];
}

export interface PairAgreement {
  raters: [string, string];
  /** The rows that both labelled. */
  n: number;
  observed: number | null;
  kappa: number | null;
  /** 95%. */
  kappaInterval: [number, number] | null;
  /** Why kappa is null. */
  kappaUndefined?: string;
  /** The cells that are not empty. */
  confusion: Confusion[];
}

export interface LabelAgreement {
  label: string;
  /** How often each rater gave it, in the rows that count. */
  counts: number[];
  /** The chance that another rater gives this label where one did (specific agreement). */
  observed: number;
  /** Of this label against all others. */
  alpha: number | null;
}

export interface Agreement extends Omit<PairAgreement, 'raters' | 'confusion'> {
  raters: string[];
  alpha: number | null;
  /** The commonest first. */
  labels: LabelAgreement[];
  pairs: PairAgreement[];
}

/** Over the rows that have two labels or more. */
export function measureAgreement(raters: readonly Rater[]): Agreement {
  const rows = range(raters[0].labels.length).filter((row) => votesOf(raters, row).length > 1);
  const pairs = raters.flatMap((first, index) =>
    raters.slice(index + 1).map((second) => comparePair(first, second)),
  );
  const { kappa, kappaInterval, kappaUndefined } =
    pairs.length === 1 ? pairs[0] : noKappa("Cohen's kappa is for two raters: see each pair's, or alpha.");

  // Krippendorff's coincidences: a row of m labels adds 1 / (m - 1) for each ordered pair of them.
  const tallies = new Map<string, { values: number; matches: number }>();
  let agreeing = 0;
  for (const row of rows) {
    const votes = votesOf(raters, row);
    for (const [label, count] of countLabels(votes)) {
      const tally = tallies.get(label) ?? { values: 0, matches: 0 };
      const matches = (count * (count - 1)) / (votes.length - 1);
      tallies.set(label, { values: tally.values + count, matches: tally.matches + matches });
      agreeing += matches / votes.length;
    }
  }
  const total = sum(tallies.values(), ({ values }) => values);
  const alphaOf = (observed: number, expected: number): number | null =>
    expected > 0 ? 1 - ((total - 1) * observed) / expected : null;
  const given = raters.map(({ labels }) => countLabels(rows.map((row) => labels[row])));

  return {
    raters: raters.map(({ name }) => name),
    n: rows.length,
    observed: rows.length > 0 ? agreeing / rows.length : null,
    kappa,
    kappaInterval,
    kappaUndefined,
    alpha: alphaOf(
      sum(tallies.values(), ({ values, matches }) => values - matches),
      sum(tallies.values(), ({ values }) => values * (total - values)),
    ),
    labels: [...tallies]
      .sort(([, a], [, b]) => descending(a.values, b.values))
      .map(([label, { values, matches }]) => ({
        label,
        counts: given.map((counts) => counts.get(label) ?? 0),
        observed: matches / values,
        alpha: alphaOf(values - matches, values * (total - values)),
      })),
    pairs,
  };
}

/** The label that more raters gave than any other; empty for a tie. */
export function majorityLabel(raters: readonly Rater[], row: number): string {
  const [best, next] = [...countLabels(votesOf(raters, row))].sort(([, a], [, b]) => descending(a, b));
  return best && best[1] !== next?.[1] ? best[0] : '';
}

/** The rows that were given different labels. */
export function disputedRows(raters: readonly Rater[]): number[] {
  return range(raters[0].labels.length).filter((row) => new Set(votesOf(raters, row)).size > 1);
}

function votesOf(raters: readonly Rater[], row: number): string[] {
  return raters.map(({ labels }) => labels[row]).filter((label) => label !== '');
}

function comparePair(first: Rater, second: Rater): PairAgreement {
  const rows = range(first.labels.length).filter(
    (row) => first.labels[row] !== '' && second.labels[row] !== '',
  );
  const confusion = groups(
    rows,
    (row) => first.labels[row],
    (row) => second.labels[row],
  ).flatMap(([a, seconds]) => seconds.map(([b, members]) => ({ first: a, second: b, rows: members })));
  const n = rows.length;
  const observed =
    n > 0 ? sum(confusion, (cell) => (cell.first === cell.second ? cell.rows.length : 0)) / n : null;
  return {
    raters: [first.name, second.name],
    n,
    observed,
    ...cohensKappa(confusion, n, observed),
    confusion,
  };
}

type Kappa = Pick<PairAgreement, 'kappa' | 'kappaInterval' | 'kappaUndefined'>;

function cohensKappa(confusion: Confusion[], n: number, observed: number | null): Kappa {
  if (observed === null) return noKappa('No row has a label from both raters.');
  if (confusion.length === 1 && observed === 1) {
    return noKappa(`Both raters gave only "${confusion[0].first}", so chance alone would make them agree.`);
  }
  const labels = new Set(confusion.flatMap(({ first, second }) => [first, second]));
  const numbers = new Map(Array.from(labels, (label, index) => [label, index]));
  const cells = confusion.map(({ first, second, rows }) => ({
    first: numbers.get(first) ?? 0,
    second: numbers.get(second) ?? 0,
    share: rows.length / n,
  }));
  const { kappa, interval } = kappaWithInterval(cells, labels.size, n);
  return { kappa, kappaInterval: interval };
}

function noKappa(reason: string): Kappa {
  return { kappa: null, kappaInterval: null, kappaUndefined: reason };
}
