import { bisectLeft } from 'd3-array';
import { withScratch } from '../../numeric/arena';
import kernel from '../../numeric/compiled/forest';
import type { Matrix } from '../../numeric/matrix';

export const missingBin = 255;
/** Quantiles of this many rows are as good as those of all. */
const sampledRows = 5000;
/** Of the last bin that a feature uses, and of those after it: about the largest 32-bit number. */
export const lastCeiling = Math.fround(3.4e38);

/** Features as quantile bins, so that a split is found by counting and not by sorting. */
export interface BinnedFeatures {
  rows: number;
  /** Column by column, in shared memory. */
  bins: Uint8Array;
  /** For each column, the highest value that falls in each bin. */
  ceilings: Float32Array[];
}

export function binFeatures({ rows, columns, data }: Matrix): BinnedFeatures {
  const bins = new Uint8Array(new SharedArrayBuffer(rows * columns));
  const values = new Float32Array(rows);
  const ceilings = Array.from({ length: columns }, (_, column) => {
    for (let row = 0; row < rows; row++) values[row] = data[row * columns + column];
    const ceiling = binCeilings(values);
    withScratch((arena) => {
      const [from, limits, to] = [arena.float32(values), arena.float32(ceiling), arena.uint8(rows)];
      const firstStep = 1 << (31 - Math.clz32(ceiling.indexOf(lastCeiling) || 1));
      arena.load(kernel).findBins(from.byteOffset, rows, limits.byteOffset, firstStep, to.byteOffset);
      bins.set(to, column * rows);
    });
    return ceiling;
  });
  return { rows, bins, ceilings };
}

/** Halfway between neighbouring values. With few distinct values, each has a bin of its own. */
function binCeilings(values: Float32Array): Float32Array {
  const sample = new Float32Array(Math.min(values.length, sampledRows));
  let count = 0;
  for (let index = 0; index < sample.length; index++) {
    const value = values[Math.floor((index * values.length) / sample.length)];
    if (Number.isFinite(value)) sample[count++] = value;
  }
  const sorted = sortFinite(sample.subarray(0, count));
  let distinct = 1;
  for (let index = 1; index < count; index++) distinct += Number(sorted[index] > sorted[index - 1]);

  const ceilings = new Float32Array(missingBin).fill(lastCeiling);
  let bin = 0;
  for (let index = 1; index < count && bin < missingBin - 1; index++) {
    const isDue = distinct <= missingBin || index * missingBin >= (bin + 1) * count;
    if (!isDue || sorted[index] === sorted[index - 1]) continue;
    const middle = Math.fround((sorted[index - 1] + sorted[index]) / 2);
    ceilings[bin++] = middle < sorted[index] ? middle : sorted[index - 1];
  }
  return ceilings;
}

/** In place. Whole numbers sort twice as fast, and a float's bits sort as it does, but backwards if it is negative. */
function sortFinite(values: Float32Array): Float32Array {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length).sort();
  const negatives = bisectLeft(bits, 0);
  bits.subarray(0, negatives).reverse();
  return values;
}
