// Features in different units, made comparable and joined.
import { median, sum } from 'd3-array';
import { createMatrix, matrixRow, type Matrix } from '../../numeric/matrix';
import { clamp } from '../../numeric/scalar';

/** A row is an outlier beyond this many times the distance from the centre within which nine in ten lie. */
const outlierFactor = 5;
/** Sums of squares of larger values overflow 32 bits. */
const largestValue = 1e12;
const centreSampleRows = 1000;

/**
 * In place: fills NaN with the column's median, and draws outliers in to at most twice the limit, keeping their
 * direction and order. One wild row would otherwise squeeze all the others into a dot.
 */
export function limitOutliers(features: Matrix): Matrix {
  const { rows, columns, data } = features;
  for (let at = 0; at < data.length; at++) data[at] = clamp(data[at], -largestValue, largestValue);
  const centre = columnMedians(features);
  const radii = new Float64Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let squares = 0;
    for (let column = 0; column < columns; column++, at++) {
      if (Number.isNaN(data[at])) data[at] = centre[column];
      squares += (data[at] - centre[column]) ** 2;
    }
    radii[row] = Math.sqrt(squares);
  }
  const apart = radii.filter((radius) => radius > 0).sort();
  const limit = outlierFactor * apart[Math.floor(0.9 * (apart.length - 1))];
  radii.forEach((radius, row) => {
    if (!(radius > limit)) return;
    const shrink = (limit * (2 - limit / radius)) / radius;
    const values = matrixRow(features, row);
    values.set(values.map((value, column) => centre[column] + shrink * (value - centre[column])));
  });
  return features;
}

/** In place: scales a block so that its columns' variances sum to `variance`. A constant one becomes zeros. */
export function weigh(block: Matrix, variance: number): Matrix {
  const own = totalVariance(block);
  const scale = own > 0 ? Math.sqrt(variance / own) : 0;
  for (let at = 0; at < block.data.length; at++) block.data[at] *= scale;
  return block;
}

export function totalVariance({ rows, columns, data }: Matrix): number {
  const [sums, squares] = [new Float64Array(columns), new Float64Array(columns)];
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      const offset = data[at] - data[column];
      sums[column] += offset;
      squares[column] += offset * offset;
    }
  }
  return sum(squares, (total, column) => total / rows - (sums[column] / rows) ** 2);
}

export function joinBlocks(blocks: readonly Matrix[]): Matrix {
  const joined = createMatrix(
    blocks[0].rows,
    sum(blocks, ({ columns }) => columns),
  );
  let firstColumn = 0;
  for (const { columns, data } of blocks) {
    for (let row = 0; row < joined.rows; row++) {
      const start = row * joined.columns + firstColumn;
      for (let column = 0; column < columns; column++)
        joined.data[start + column] = data[row * columns + column];
    }
    firstColumn += columns;
  }
  return joined;
}

function columnMedians({ rows, columns, data }: Matrix): number[] {
  const sampled = Math.min(rows, centreSampleRows);
  const valueOf = (index: number, column: number): number =>
    data[Math.floor((index * rows) / sampled) * columns + column];
  return Array.from(
    { length: columns },
    (_, column) =>
      median(Array.from({ length: sampled }, (_, index) => valueOf(index, column)).filter(Number.isFinite)) ??
      0,
  );
}
