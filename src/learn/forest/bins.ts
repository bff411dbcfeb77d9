import { withScratch } from '../../numeric/arena';
import kernel from '../../numeric/compiled/forest';
import type { Matrix } from '../../numeric/matrix';
import { sortFloats } from '../../numeric/sort';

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

export function binFeatures(features: Matrix): BinnedFeatures {
  const { rows, columns } = features;
  const bins = new Uint8Array(new SharedArrayBuffer(rows * columns));
  const ceilings = withScratch((arena) => {
    const [values, limits, found] = [arena.float32(rows), arena.float32(missingBin), arena.uint8(rows)];
    const sample = new Float32Array(Math.min(rows, sampledRows));
    return Array.from({ length: columns }, (_, column) => {
      copyColumn(features, column, values);
      const ceiling = binCeilings(sortFloats(sampleFinite(values, sample)));
      limits.set(ceiling);
      const firstStep = 1 << (31 - Math.clz32(ceiling.indexOf(lastCeiling) || 1));
      arena.load(kernel).findBins(values.byteOffset, rows, limits.byteOffset, firstStep, found.byteOffset);
      bins.set(found, column * rows);
      return ceiling;
    });
  });
  return { rows, bins, ceilings };
}

function copyColumn({ rows, columns, data }: Matrix, column: number, values: Float32Array): void {
  for (let row = 0; row < rows; row++) values[row] = data[row * columns + column];
}

/** Fills the start of `sample` with evenly spaced values, and gives that part. */
function sampleFinite(values: Float32Array, sample: Float32Array): Float32Array {
  let count = 0;
  for (let index = 0; index < sample.length; index++) {
    const value = values[Math.floor((index * values.length) / sample.length)];
    if (Number.isFinite(value)) sample[count++] = value;
  }
  return sample.subarray(0, count);
}

/** Halfway between neighbouring values. With few distinct values, each has a bin of its own. */
function binCeilings(sorted: Float32Array): Float32Array {
  const count = sorted.length;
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
