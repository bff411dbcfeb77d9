import { maxIndex, mean, min, range } from 'd3-array';
import { toLikeness } from '../../learn/kernel-ridge';
import { manhattanDistances } from '../../numeric/manhattan';
import { matrixRow, selectRows, type Matrix } from '../../numeric/matrix';
import { createRandom } from '../../numeric/random';
import { applyScaling, fitScaling } from '../../numeric/standardise';

const queryCount = 50;
const mostCandidates = 500;
/** Likeness falls by a factor of e over this share of the mean distance. */
const reachShare = 0.5;

/**
 * The rows of `features` to label next. Each is the one that stands for the most doubt that neither a
 * labelled row nor an earlier choice stands for, so it is uncertain, typical and unlike the others: greedy
 * facility location among the most uncertain rows (after Wei, Iyer and Bilmes 2015).
 */
export function chooseInformativeRows(
  features: Matrix,
  doubt: Float32Array,
  labelled: Matrix,
  seed: number,
): number[] {
  if (features.rows === 0) return [];
  const { shuffle } = createRandom(seed);
  // In a large corpus, the very most uncertain rows are all of one kind, so draw from the uncertain half.
  const byDoubt = shuffle(range(features.rows)).sort((a, b) => doubt[b] - doubt[a]);
  const uncertain = byDoubt.slice(0, Math.max(queryCount, Math.ceil(features.rows / 2)));
  const candidates = shuffle(uncertain).slice(0, mostCandidates);
  const known = selectRows(labelled, shuffle(range(labelled.rows)).slice(0, mostCandidates));
  const { likeness, covered } = compare(selectRows(features, candidates), known);

  const weights = Float32Array.from(candidates, (row) => doubt[row] ** 2);
  const gains = new Float64Array(candidates.length);
  return range(Math.min(queryCount, candidates.length)).map(() => {
    for (let candidate = 0; candidate < gains.length; candidate++) {
      if (gains[candidate] >= 0) gains[candidate] = gainOf(matrixRow(likeness, candidate), covered, weights);
    }
    const best = maxIndex(gains);
    gains[best] = -1;
    matrixRow(likeness, best).forEach((value, other) => (covered[other] = Math.max(covered[other], value)));
    return candidates[best];
  });
}

/** The likeness of the candidates to each other, and of each to its nearest labelled row. */
function compare(candidates: Matrix, labelled: Matrix): { likeness: Matrix; covered: Float32Array } {
  const scaling = fitScaling(candidates);
  const points = applyScaling(candidates, scaling);
  const distances = manhattanDistances(points, points);
  const reach = reachShare * (mean(distances.data) || 1);
  const toLabelled = manhattanDistances(points, applyScaling(labelled, scaling));
  const covered = Float32Array.from({ length: points.rows }, (_, row) =>
    Math.exp(-(min(matrixRow(toLabelled, row)) ?? Infinity) / reach),
  );
  return { likeness: toLikeness(distances, reach), covered };
}

function gainOf(likeness: Float32Array, covered: Float32Array, weights: Float32Array): number {
  let gain = 0;
  for (let at = 0; at < likeness.length; at++) {
    const more = likeness[at] - covered[at];
    gain += (weights[at] * (more + Math.abs(more))) / 2;
  }
  return gain;
}
