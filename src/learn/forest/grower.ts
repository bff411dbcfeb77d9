import { range } from 'd3-array';
import { roundTo } from '../../formats/numbers';
import type { Arena } from '../../numeric/arena';
import type { Random } from '../../numeric/random';
import type { Targets } from '../classifier';
import type { BinnedFeatures } from './bins';
import { Splitter, type Split } from './splitter';
import type { Tree } from './tree';

export interface GrowthRules {
  featuresPerSplit: number;
  randomCuts: boolean;
}

/** Grows classification trees by the Gini criterion, until their leaves are pure or no feature tells their rows apart. */
export class Grower {
  /** The gain of each feature, summed over all trees grown. */
  readonly gains: Float64Array;
  private readonly splitter: Splitter;
  private readonly rows: Int32Array;
  private readonly weights: Int32Array;

  constructor(
    arena: Arena,
    private readonly binned: BinnedFeatures,
    private readonly targets: Targets,
    private readonly rules: GrowthRules,
  ) {
    this.gains = new Float64Array(binned.ceilings.length);
    this.splitter = new Splitter(arena, binned, targets);
    this.rows = arena.int32(binned.rows);
    this.weights = arena.int32(binned.rows);
  }

  /** Rows of weight 0 take no part. */
  grow(weights: Int32Array, random: Random): Tree {
    const tree: Tree = { features: [], thresholds: [], children: [], mixedLeaves: [] };
    const featureOrder = range(this.gains.length);
    this.weights.set(weights);
    const pending = [{ rows: listWeightedRows(weights, this.rows), links: [] as number[], constantCount: 0 }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      this.splitter.enter(next.rows, this.weights);
      const split = this.findSplit(featureOrder, next, random);
      const node = split ? tree.features.length : ~this.addLeaf(tree);
      for (const link of next.links) tree.children[link] = node;
      if (!split) {
        if (tree.features.length > 0) continue;
        return { ...tree, features: [0], thresholds: [0], children: [node, node, node] };
      }
      tree.features.push(split.feature);
      tree.thresholds.push(this.binned.ceilings[split.feature][split.bin]);
      tree.children.push(0, 0, 0);
      this.gains[split.feature] += split.gain;

      const middle = this.splitter.partition(split);
      const { constantCount } = next;
      const left = { rows: next.rows.subarray(0, middle), links: [3 * node], constantCount };
      const right = { rows: next.rows.subarray(middle), links: [3 * node + 1], constantCount };
      (split.missingGoesLeft ? left : right).links.push(3 * node + 2);
      pending.push(right, left);
    }
    return tree;
  }

  /** Features that are constant in a node are so below it. They gather at the front of `order`, and are not drawn again. */
  private findSplit(order: number[], node: { constantCount: number }, random: Random): Split | undefined {
    const { splitter, rules } = this;
    if (splitter.presentCount < 2) return undefined;
    let tried = 0;
    for (let drawn = node.constantCount; drawn < order.length && tried < rules.featuresPerSplit; drawn++) {
      const pick = drawn + random.below(order.length - drawn);
      const feature = order[pick];
      order[pick] = order[drawn];
      order[drawn] = feature;
      if (rules.randomCuts ? splitter.tryRandomCut(feature, random) : splitter.tryEveryCut(feature)) tried++;
      else {
        order[drawn] = order[node.constantCount];
        order[node.constantCount++] = feature;
      }
    }
    return splitter.best;
  }

  private addLeaf(tree: Tree): number {
    const { present, presentCount, totals, weight } = this.splitter;
    if (presentCount === 1) return present[0];
    const { classCount } = this.targets;
    const start = tree.mixedLeaves.length;
    for (let index = 0; index < classCount; index++) tree.mixedLeaves.push(0);
    for (let slot = 0; slot < presentCount; slot++) {
      tree.mixedLeaves[start + present[slot]] = roundTo(totals[slot] / weight, 3);
    }
    return classCount + start / classCount;
  }
}

/** Fills the start of `rows`, and gives that part. */
function listWeightedRows(weights: Int32Array, rows: Int32Array): Int32Array {
  let count = 0;
  for (let row = 0; row < weights.length; row++) {
    rows[count] = row;
    count += Number(weights[row] > 0);
  }
  return rows.subarray(0, count);
}
