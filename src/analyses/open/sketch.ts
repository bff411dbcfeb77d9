import type { Positions } from '../../corpus/maps/files';
import { createMatrix } from '../../numeric/matrix';
import { raggedCount, type Ragged } from '../../numeric/ragged';
import { principalComponents } from '../../reduce/pca';

const pointCount = 8;

/** PCA of a few points of each contour, without its level: near enough to the real PCA map, in a tenth of the time. */
export function sketchMap(semitones: Ragged): Positions {
  const { values, offsets } = semitones;
  const points = createMatrix(raggedCount(semitones), pointCount);
  for (let row = 0; row < points.rows; row++) {
    const [first, length] = [row * pointCount, offsets[row + 1] - offsets[row]];
    let sum = 0;
    for (let point = 0; point < pointCount && length > 0; point++) {
      sum += points.data[first + point] =
        values[offsets[row] + Math.floor(((point + 0.5) * length) / pointCount)] || 0;
    }
    for (let point = 0; point < pointCount; point++) points.data[first + point] -= sum / pointCount;
  }
  return principalComponents(points, 2).data;
}
