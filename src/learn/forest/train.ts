import { range, sum } from 'd3-array';
import { defineTask, runAll } from '../../base/pool';
import { withScratch } from '../../numeric/arena';
import { createMatrix, type Matrix } from '../../numeric/matrix';
import { createRandom } from '../../numeric/random';
import type { LearningContext, Targets } from '../classifier';
import { binFeatures, type BinnedFeatures } from './bins';
import { toShares, type Forest } from './forest';
import { Grower } from './grower';
import { addVote, findLeaf, type Tree } from './tree';

/** Random forest (Breiman 2001), extra trees (Geurts, Ernst and Wehenkel 2006) or bagging (Breiman 1996). */
export type ForestMethod = 'forest' | 'extra' | 'bagging';

export interface ForestOptions {
  /** Default `forest`. */
  method?: ForestMethod;
  /** Default 200. */
  treeCount?: number;
}

export interface TrainedForest {
  forest: Forest;
  /** Each feature's share of the fall in impurity. */
  importances: number[];
  /** For each training example, the mean vote of the trees that did not see it. Computed when called. */
  outOfBag: () => Matrix;
}

interface Batch {
  binned: BinnedFeatures;
  targets: Targets;
  method: ForestMethod;
  seed: number;
  treeNumbers: number[];
}

const treesPerBatch = 10;
/** Extra trees usually see every row. Here each misses one in so many, to give out-of-bag estimates. */
const extraTreeFolds = 5;
/** Below this many rows times trees, starting workers costs more than it saves. */
const leastWorkForPool = 200_000;

/** NaN is a missing value, and each split learns which way those go. */
export async function trainForest(
  features: Matrix,
  targets: Targets,
  { pool, seed }: LearningContext,
  { method = 'forest', treeCount = 200 }: ForestOptions = {},
): Promise<TrainedForest> {
  const { classes, classCount } = targets;
  const shared = {
    binned: binFeatures(features),
    targets: { classes, classCount },
    method,
    seed,
  };
  const batches = range(0, treeCount, treesPerBatch).map((first) => ({
    ...shared,
    treeNumbers: range(first, Math.min(treeCount, first + treesPerBatch)),
  }));
  const grown =
    features.rows * treeCount < leastWorkForPool
      ? batches.map(growBatch)
      : await runAll(pool, growBatchTask, batches);

  const forest = { featureCount: features.columns, classCount, trees: grown.flatMap(({ trees }) => trees) };
  const gains = range(features.columns).map((feature) => sum(grown, (batch) => batch.gains[feature]));
  const totalGain = sum(gains) || 1;
  return {
    forest,
    importances: gains.map((gain) => gain / totalGain),
    outOfBag: () => voteOutOfBag(forest, features, method, seed),
  };
}

const growBatchTask = defineTask('forest.grow', growBatch);

function growBatch(batch: Batch): { trees: Tree[]; gains: Float64Array } {
  const { binned, method, seed } = batch;
  const featureCount = binned.ceilings.length;
  const rules = {
    featuresPerSplit: method === 'bagging' ? featureCount : Math.floor(Math.sqrt(featureCount)),
    randomCuts: method === 'extra',
  };
  const bagOf = bagDrawer(binned.rows, method, seed);
  return withScratch((arena) => {
    const grower = new Grower(arena, binned, batch.targets, rules);
    const trees = batch.treeNumbers.map((tree) => grower.grow(bagOf(tree), createRandom(seed, 2 * tree + 1)));
    return { trees, gains: grower.gains };
  });
}

/** Gives how often a tree sees each row, in a list that the next call overwrites. */
function bagDrawer(rows: number, method: ForestMethod, seed: number): (tree: number) => Int32Array {
  const counts = new Int32Array(rows);
  if (method !== 'extra') {
    return (tree) => {
      const random = createRandom(seed, 2 * tree);
      counts.fill(0);
      for (let draw = 0; draw < rows; draw++) counts[random.below(rows)]++;
      return counts;
    };
  }
  // Successive trees share one shuffle and miss different parts of it, so all rows are missed equally often.
  const folds = new Int32Array(rows);
  let shuffledFor = -1;
  return (tree) => {
    const fold = tree % extraTreeFolds;
    if (shuffledFor !== tree - fold) {
      shuffledFor = tree - fold;
      for (let row = 0; row < rows; row++) folds[row] = row % extraTreeFolds;
      createRandom(seed, 2 * shuffledFor).shuffle(folds);
    }
    for (let row = 0; row < rows; row++) counts[row] = Number(folds[row] !== fold || rows === 1);
    return counts;
  };
}

function voteOutOfBag(forest: Forest, features: Matrix, method: ForestMethod, seed: number): Matrix {
  const { rows, columns, data } = features;
  const votes = createMatrix(rows, forest.classCount);
  const bagOf = bagDrawer(rows, method, seed);
  forest.trees.forEach((tree, number) => {
    const bag = bagOf(number);
    for (let row = 0; row < rows; row++) {
      if (bag[row] === 0) addVote(tree, findLeaf(tree, data, row * columns), votes.data, row, votes.columns);
    }
  });
  return toShares(votes);
}
