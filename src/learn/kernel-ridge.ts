import { mean } from 'd3-array';
import * as z from 'zod';
import { matrixSchema, scalingSchema } from '../formats/weights';
import { multiply } from '../numeric/linear';
import { manhattanDistances } from '../numeric/manhattan';
import { createMatrix, matrixRow, selectRows, type Matrix } from '../numeric/matrix';
import { applyScaling, fitScaling } from '../numeric/standardise';
import { whitening } from '../numeric/whitening';
import { balancedSample, countClasses, type Targets } from './classifier';

export const kernelRidgeSchema = z
  .object({
    scaling: scalingSchema,
    /** Scaled examples that every other is compared with. */
    landmarks: matrixSchema,
    /** The distance over which likeness falls by a factor of e. */
    reach: z.number().positive(),
    /** A row for each landmark, a column for each class. */
    weights: matrixSchema,
  })
  .refine(
    ({ scaling, landmarks, weights }) =>
      scaling.means.length === landmarks.columns && landmarks.rows === weights.rows,
    'The parts of the kernel model differ in size.',
  );

export type KernelRidge = z.infer<typeof kernelRidgeSchema>;

const penalty = 0.3;
/** Keeps the landmarks' kernel invertible when some of them are equal. */
const jitter = 1e-3;

/**
 * Least squares on class indicators with a Laplacian kernel, through landmarks (Williams and Seeger 2001).
 * With no more examples than landmarks, it is exact.
 * A score is how far a class is above its share of the examples. `heldOut` has each example's scores from
 * all the others, which ridge regression gives without training again. NaN is a missing value.
 */
export function trainKernelRidge(
  features: Matrix,
  targets: Targets,
  landmarkCount: number,
  seed: number,
): { model: KernelRidge; heldOut: Matrix } {
  const scaling = fitScaling(features);
  const points = applyScaling(features, scaling);
  const chosen = balancedSample(targets, landmarkCount, seed);
  const landmarks = selectRows(points, chosen);
  const distances = manhattanDistances(points, landmarks);
  const reach = mean(selectRows(distances, chosen).data) || 1;
  const kernel = toLikeness(distances, reach);

  const toBasis = whitening(selectRows(kernel, chosen), jitter);
  const basis = multiply(kernel, toBasis, { transposeRight: true });
  const toWhite = multiply(whitening(multiply(basis, basis, { transposeLeft: true }), penalty), toBasis);
  // The fit is white · whiteᵀ · wanted, so a row's squared length is its leverage.
  const white = multiply(kernel, toWhite, { transposeRight: true });
  const wanted = centredIndicators(targets);
  const loadings = multiply(white, wanted, { transposeLeft: true });
  const weights = multiply(toWhite, loadings, { transposeLeft: true });

  const heldOut = multiply(white, loadings);
  for (let row = 0; row < white.rows; row++) {
    let leverage = 0;
    for (const value of matrixRow(white, row)) leverage += value * value;
    for (let at = row * wanted.columns; at < (row + 1) * wanted.columns; at++) {
      heldOut.data[at] = (heldOut.data[at] - leverage * wanted.data[at]) / (1 - leverage);
    }
  }
  return { model: { scaling, landmarks, reach, weights }, heldOut };
}

export function kernelRidgeScores(
  { scaling, landmarks, reach, weights }: KernelRidge,
  features: Matrix,
): Matrix {
  const distances = manhattanDistances(applyScaling(features, scaling), landmarks);
  return multiply(toLikeness(distances, reach), weights);
}

/** In place: 1 for equal rows, and towards 0 with distance. */
export function toLikeness(distances: Matrix, reach: number): Matrix {
  const { data } = distances;
  for (let at = 0; at < data.length; at++) data[at] = Math.exp(-data[at] / reach);
  return distances;
}

function centredIndicators(targets: Targets): Matrix {
  const { classes, classCount } = targets;
  const offsets = countClasses(targets).map((count) => -count / classes.length);
  const indicators = createMatrix(classes.length, classCount);
  classes.forEach((label, row) => {
    indicators.data.set(offsets, row * classCount);
    indicators.data[row * classCount + label]++;
  });
  return indicators;
}
