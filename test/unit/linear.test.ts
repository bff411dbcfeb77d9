import { describe, expect, it } from 'vitest';
import { withScratch } from '../../src/numeric/arena';
import { copyToArena, multiply, multiplyInto, rowRange } from '../../src/numeric/linear';
import { createMatrix, matrixFromRows, type Matrix } from '../../src/numeric/matrix';
import { createRandom } from '../../src/numeric/random';
import { whitening } from '../../src/numeric/whitening';

const random = createRandom(1);

/** Small whole numbers, so that every sum is exact. */
function filled(rows: number, columns: number): Matrix {
  return { rows, columns, data: new Float32Array(rows * columns).map(() => random.below(9) - 4) };
}

function transposed({ rows, columns, data }: Matrix): Matrix {
  const flipped = data.map((_, at) => data[(at % rows) * columns + Math.floor(at / rows)]);
  return { rows: columns, columns: rows, data: flipped };
}

function plainProduct(left: Matrix, right: Matrix): Matrix {
  const product = createMatrix(left.rows, right.columns);
  product.data.forEach((_, at) => {
    const [row, column] = [Math.floor(at / right.columns), at % right.columns];
    for (let inner = 0; inner < left.columns; inner++) {
      product.data[at] += left.data[row * left.columns + inner] * right.data[inner * right.columns + column];
    }
  });
  return product;
}

describe('the matrix product', () => {
  it.each([
    [1, 1, 1],
    [4, 8, 8],
    [7, 3, 13],
    [2, 600, 17],
    [261, 5, 7],
    [3, 0, 2],
    [0, 3, 2],
  ])('agrees with the definition for %i × %i × %i, in every transposed form', (rows, inner, columns) => {
    const [left, right] = [filled(rows, inner), filled(inner, columns)];
    const expected = plainProduct(left, right);
    expect(multiply(left, right)).toEqual(expected);
    expect(multiply(transposed(left), right, { transposeLeft: true })).toEqual(expected);
    expect(multiply(left, transposed(right), { transposeRight: true })).toEqual(expected);
    expect(
      multiply(transposed(left), transposed(right), { transposeLeft: true, transposeRight: true }),
    ).toEqual(expected);
  });

  it('adds to the rows that it is given, and to no others', () => {
    withScratch((arena) => {
      const [out, left, right] = [
        [
          [1, 1],
          [1, 1],
          [1, 1],
        ],
        [[2]],
        [[3, 4]],
      ].map((rows) => copyToArena(arena, matrixFromRows(rows)));
      multiplyInto(arena, rowRange(out, 1, 2), left, right, { add: true });
      expect([...out.data]).toEqual([1, 1, 7, 9, 1, 1]);
    });
  });

  it('refuses shapes that do not fit', () => {
    expect(() => multiply(filled(2, 3), filled(2, 3))).toThrow('2×3 times 2×3');
  });
});

it.each([1, 7, 30])('whitens a Gram matrix of size %i that has no inverse of its own', (size) => {
  const points = filled(size, 5);
  const gram = multiply(points, points, { transposeRight: true });
  const white = whitening(gram, 2);
  for (let row = 0; row < size; row++) gram.data[row * size + row] += 2;
  const { data } = multiply(multiply(white, gram), white, { transposeRight: true });
  data.forEach((value, at) => expect(value).toBeCloseTo(Number(at % (size + 1) === 0), 4));
});
