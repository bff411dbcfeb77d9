import { readFileSync } from 'node:fs';
import { rowsWithContour } from '../../src/corpus/contours/contours';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { createMatrix, type Matrix } from '../../src/numeric/matrix';
import { raggedRow } from '../../src/numeric/ragged';
import { createRandom } from '../../src/numeric/random';
import { fillGaps, valueAt } from '../../src/numeric/series';

/** The contours of a corpus in semitones, with gaps filled. */
export function readRealContours(path: string): Float32Array[] {
  const { contours } = parseCorpus(readFileSync(path), path);
  return Array.from(rowsWithContour(contours), (row) => fillGaps(raggedRow(contours.semitones, row)));
}

/** Any number of contours of 30 points: real ones, warped in time, scaled, shifted and with noise. */
export function warpedContours(real: Float32Array[], rows: number, seed: number): Matrix {
  const { below, normal } = createRandom(seed);
  const matrix = createMatrix(rows, 30);
  for (let row = 0; row < rows; row++) {
    const source = real[below(real.length)];
    const [warp, range, level] = [Math.exp(0.2 * normal()), Math.exp(0.15 * normal()), normal()];
    for (let point = 0; point < matrix.columns; point++) {
      const position = (point / (matrix.columns - 1)) ** warp * (source.length - 1);
      matrix.data[row * matrix.columns + point] = range * valueAt(source, position) + level + 0.6 * normal();
    }
  }
  return matrix;
}
