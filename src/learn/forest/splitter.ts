import type { Arena } from '../../numeric/arena';
import kernel, { type Exports } from '../../numeric/compiled/forest';
import type { Random } from '../../numeric/random';
import type { Targets } from '../classifier';
import { lastCeiling, missingBin, type BinnedFeatures } from './bins';

export interface Split {
  feature: number;
  /** The last bin that goes left. */
  bin: number;
  missingGoesLeft: boolean;
  /** The fall in Gini impurity, times the node's weight. */
  gain: number;
}

/** Finds the split of one node at a time. Classes are renumbered to those in the node, which are few. */
export class Splitter {
  /** The classes in the node, and the weight of each. */
  readonly present: Int32Array;
  readonly totals: Int32Array;
  presentCount = 0;
  weight = 0;
  best: Split | undefined;

  private rows: Int32Array = new Int32Array();
  private readonly passes: Exports;
  private readonly bins: Uint8Array;
  private readonly slotOfClass: Int32Array;
  private readonly histogram: Int32Array;
  private readonly usedBins: Int32Array;
  /** Reading a view's `byteOffset` takes as long as counting a small node. */
  private readonly at: Record<'bins' | 'classes' | 'entries' | 'ends' | 'histogram' | 'usedBins', number>;
  private readonly left: Int32Array;
  private parentPurity = 0;

  constructor(
    arena: Arena,
    private readonly binned: BinnedFeatures,
    { classes, classCount }: Targets,
  ) {
    this.passes = arena.load(kernel);
    this.bins = arena.uint8(binned.bins);
    this.present = arena.int32(classCount);
    this.totals = arena.int32(classCount);
    this.left = new Int32Array(classCount);
    this.slotOfClass = arena.int32(classCount);
    this.histogram = arena.int32((missingBin + 1) * classCount);
    this.usedBins = arena.int32(missingBin + 1);
    this.at = {
      bins: this.bins.byteOffset,
      classes: arena.int32(classes).byteOffset,
      entries: arena.int32(2 * binned.rows).byteOffset,
      ends: arena.int32(classCount).byteOffset,
      histogram: this.histogram.byteOffset,
      usedBins: this.usedBins.byteOffset,
    };
  }

  /** Both lists are in the arena. */
  enter(rows: Int32Array, rowWeights: Int32Array): void {
    const { at, slotOfClass, totals, present } = this;
    slotOfClass.fill(-1);
    // prettier-ignore
    this.presentCount = this.passes.groupByClass(
      rows.byteOffset, rows.length, at.classes, rowWeights.byteOffset,
      slotOfClass.byteOffset, present.byteOffset, totals.byteOffset, at.entries, at.ends,
    );
    let weight = 0;
    let squares = 0;
    for (let slot = 0; slot < this.presentCount; slot++) {
      weight += totals[slot];
      squares += totals[slot] * totals[slot];
    }
    this.rows = rows;
    this.weight = weight;
    this.parentPurity = squares / weight;
    this.best = undefined;
  }

  /** False if the feature is constant in the node. */
  tryEveryCut(feature: number): boolean {
    if (this.binned.ceilings[feature][1] === lastCeiling) return this.tryCut(feature, 0);
    const { at, presentCount, passes } = this;
    return this.weigh(
      feature,
      passes.countBins(this.column(feature), at.entries, at.ends, presentCount, at.histogram, at.usedBins),
    );
  }

  /** Cuts between the values of two rows drawn at random, which needs no pass to find the range. */
  tryRandomCut(feature: number, { below }: Random): boolean {
    const { rows, bins } = this;
    const column = feature * this.binned.rows;
    const first = below(rows.length);
    const one = bins[column + rows[first]];
    const other = bins[column + rows[(first + 1 + below(rows.length - 1)) % rows.length]];
    // A feature with few values, or many missing, has few cuts to try.
    if (one === other || Math.max(one, other) === missingBin) return this.tryEveryCut(feature);
    return this.tryCut(feature, Math.min(one, other) + below(Math.abs(one - other)));
  }

  /** Moves the node's rows that go left to the front, and gives their number. */
  partition({ feature, bin, missingGoesLeft }: Split): number {
    const { rows } = this;
    return this.passes.partition(rows.byteOffset, rows.length, this.column(feature), bin, missingGoesLeft);
  }

  private column(feature: number): number {
    return this.at.bins + feature * this.binned.rows;
  }

  private tryCut(feature: number, cut: number): boolean {
    const { at, presentCount, passes } = this;
    return this.weigh(
      feature,
      passes.countSides(
        this.column(feature),
        cut,
        at.entries,
        at.ends,
        presentCount,
        at.histogram,
        at.usedBins,
      ),
    );
  }

  private weigh(feature: number, usedCount: number): boolean {
    const { histogram, usedBins, presentCount } = this;
    if (usedCount > 1) {
      this.scan(feature, usedCount, false);
      if (usedBins[usedCount - 1] === missingBin) this.scan(feature, usedCount - 1, true);
    }
    for (let used = 0; used < usedCount; used++) {
      const start = usedBins[used] * presentCount;
      for (let slot = 0; slot < presentCount; slot++) histogram[start + slot] = 0;
    }
    return usedCount > 1;
  }

  private scan(feature: number, usedCount: number, missingIsLeft: boolean): void {
    const { histogram, usedBins, left, totals, presentCount, weight } = this;
    for (let slot = 0; slot < presentCount; slot++) {
      left[slot] = missingIsLeft ? histogram[missingBin * presentCount + slot] : 0;
    }
    let bestGain = this.best ? this.best.gain : -Infinity;
    let bestUsed = -1;
    let leftIsHeavier = false;
    for (let used = 0; used < usedCount - 1; used++) {
      const start = usedBins[used] * presentCount;
      let leftWeight = 0;
      let leftSquares = 0;
      let rightSquares = 0;
      for (let slot = 0; slot < presentCount; slot++) {
        const onLeft = (left[slot] += histogram[start + slot]);
        leftWeight += onLeft;
        leftSquares += onLeft * onLeft;
        rightSquares += (totals[slot] - onLeft) * (totals[slot] - onLeft);
      }
      const gain = leftSquares / leftWeight + rightSquares / (weight - leftWeight) - this.parentPurity;
      if (gain > bestGain) {
        bestGain = gain;
        bestUsed = used;
        leftIsHeavier = 2 * leftWeight > weight;
      }
    }
    if (bestUsed < 0) return;
    const next = usedBins[bestUsed + 1];
    const halfway = next === missingBin ? missingBin - 1 : (usedBins[bestUsed] + next - 1) >> 1;
    this.best = {
      feature,
      bin: halfway,
      // Where no value is missing in training, a missing one follows the majority.
      missingGoesLeft: missingIsLeft || (usedBins[usedCount - 1] !== missingBin && leftIsHeavier),
      gain: bestGain,
    };
  }
}
