import { withScratch } from './arena';
import kernel from './compiled/whitening';
import type { Matrix } from './matrix';

/**
 * The inverse W of the Cholesky factor of `gram` + `ridge`·I, so that WᵀW is that sum's inverse.
 * `gram` is symmetric with no negative eigenvalue, and `ridge` is above its rounding errors.
 */
export function whitening(gram: Matrix, ridge: number): Matrix {
  const size = gram.rows;
  return withScratch((arena) => {
    const [factor, inverse] = [0, 1].map(() => arena.float64(size * size).byteOffset);
    const result = arena.float32(size * size);
    arena
      .load(kernel)
      .whiten(arena.float32(gram.data).byteOffset, size, ridge, factor, inverse, result.byteOffset);
    return { rows: size, columns: size, data: result.slice() };
  });
}
