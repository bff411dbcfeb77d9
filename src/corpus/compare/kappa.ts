import { sum } from 'd3-array';

const normalQuantile975 = 1.959963984540054;
const halvings = 40;

/** A cell of a confusion matrix, with its share of the rows. Labels are numbered from 0. */
export interface Share {
  first: number;
  second: number;
  share: number;
}

interface Estimate {
  kappa: number;
  chance: number;
  /** For a single row. */
  variance: number;
}

/**
 * Cohen's (1960) kappa with a 95% score interval: each kappa that the one found lies within 1.96 standard errors
 * of, the error being that of a table which has that kappa. The error of the table found would be too small for
 * few rows, and none at all where the raters always agree. The other tables mix the one found with perfect
 * agreement or perfect disagreement. Half a row is allowed for counts being whole.
 */
export function kappaWithInterval(
  cells: readonly Share[],
  labelCount: number,
  rowCount: number,
): { kappa: number; interval: [number, number] } {
  const pooled = new Float64Array(labelCount);
  for (const { first, second, share } of cells) {
    pooled[first] += share / 2;
    pooled[second] += share / 2;
  }
  const found = estimate(cells, pooled, 0);
  const bound = (direction: 1 | -1): number => {
    let [inside, outside] = [0, 1];
    for (let step = 0; step < halvings; step++) {
      const middle = (inside + outside) / 2;
      const { kappa, chance, variance } = estimate(cells, pooled, direction * middle);
      const margin = normalQuantile975 * Math.sqrt(variance / rowCount) + 0.5 / (rowCount * (1 - chance));
      if (direction * (kappa - found.kappa) <= margin) inside = middle;
      else outside = middle;
    }
    return estimate(cells, pooled, direction * inside).kappa;
  };
  return {
    kappa: found.kappa,
    interval: [Math.min(found.kappa, bound(-1)), Math.max(found.kappa, bound(1))],
  };
}

/**
 * With the variance of Fleiss, Cohen and Everitt (1969), for the table mixed with one of perfect agreement
 * (`shift` up to 1) or perfect disagreement (down to -1) in which labels are as common as `pooled` says.
 */
function estimate(cells: readonly Share[], pooled: Float64Array, shift: number): Estimate {
  const [own, agreeing] = [1 - Math.abs(shift), Math.max(0, shift)];
  // Two different labels i and j get the share `disagreeing * pooled[i] * pooled[j]`.
  const disagreeing = Math.max(0, -shift) / (1 - sum(pooled, (share) => share ** 2));
  const ofFirst = pooled.map((share) => share * (agreeing + disagreeing * (1 - share)));
  const ofSecond = ofFirst.slice();
  let observed = agreeing;
  for (const { first, second, share } of cells) {
    ofFirst[first] += own * share;
    ofSecond[second] += own * share;
    if (first === second) observed += own * share;
  }
  const chance = sum(ofFirst, (share, label) => share * ofSecond[label]);
  const kappa = (observed - chance) / (1 - chance);

  const pull = (first: number, second: number): number => (ofSecond[first] + ofFirst[second]) * (1 - kappa);
  const mean = (value: (label: number) => number): number =>
    sum(pooled, (share, label) => share * value(label));
  // The mean of pull² over all pairs of labels, without a visit to each pair.
  const overPairs =
    (mean((label) => ofSecond[label] ** 2 + ofFirst[label] ** 2) +
      2 * mean((label) => ofSecond[label]) * mean((label) => ofFirst[label])) *
    (1 - kappa) ** 2;
  const squares =
    own *
      sum(
        cells,
        ({ first, second, share }) => share * (Number(first === second) - pull(first, second)) ** 2,
      ) +
    agreeing * mean((label) => (1 - pull(label, label)) ** 2) +
    disagreeing * (overPairs - mean((label) => pooled[label] * pull(label, label) ** 2));
  const spread = Math.max(0, squares - (kappa - chance * (1 - kappa)) ** 2);
  return { kappa, chance, variance: spread / (1 - chance) ** 2 };
}
