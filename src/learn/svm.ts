import { groups, range } from 'd3-array';
import * as z from 'zod';
import { matrixSchema, scalingSchema } from '../formats/weights';
import { multiply, rowRange } from '../numeric/linear';
import { createMatrix, matrixRow, selectRows, type Matrix } from '../numeric/matrix';
import { boundedScores, fitScaling } from '../numeric/standardise';
import { balancedSample } from './classifier';
import { solveDual } from './smo';
import { fitSharpness, softmaxRows } from './temperature';

export const svmSchema = z
  .object({
    scaling: scalingSchema,
    gamma: z.number().positive(),
    supportVectors: matrixSchema,
    /** A row for each support vector, a column for each class. */
    weights: matrixSchema,
    biases: z.array(z.number()),
    sharpness: z.number().positive(),
  })
  .refine(
    ({ scaling, supportVectors, weights, biases }) =>
      scaling.means.length === supportVectors.columns &&
      weights.rows === supportVectors.rows &&
      weights.columns === biases.length,
    'The parts of the support vector machine differ in size.',
  );

export type Svm = z.infer<typeof svmSchema>;

export interface SvmOptions {
  /** C. Default 1. */
  cost?: number;
  /** Default 1 / features. */
  gamma?: number;
  /** A number for each row, such as its speaker's. Rows that share one are held out together. */
  groups?: ArrayLike<number>;
}

/** The kernel matrix of this many rows takes 144 MB. Of more, a sample is used. */
const maximumRows = 6000;
const foldCount = 5;
const rowsPerBatch = 1024;

/**
 * An RBF support vector machine for each class against the rest, on standardised features, where NaN is a
 * missing value. Every class weighs the same. Probabilities are calibrated on held-out rows.
 */
export function trainSvm(
  features: Matrix,
  labels: ArrayLike<number>,
  classCount: number,
  { cost = 1, gamma = 1 / features.columns, groups }: SvmOptions = {},
): Svm {
  const rows = balancedSample({ classes: Int32Array.from(labels), classCount }, maximumRows, 0);
  const classes = rows.map((row) => labels[row]);
  const scaling = fitScaling(features);
  const points = boundedScores(selectRows(features, rows), scaling);
  const problem = { kernel: rbfKernel(points, points, gamma), classes, classCount };

  const folds = calibrationFolds(classes, groups && rows.map((row) => groups[row]));
  const machines = trainMachines(problem, cost, () => true);
  const support = range(rows.length).filter((row) => machines.some(({ weights }) => weights[row] !== 0));
  const weights = support.flatMap((row) => machines.map((machine) => machine.weights[row]));
  return {
    scaling,
    gamma,
    supportVectors: selectRows(points, support),
    weights: { rows: support.length, columns: classCount, data: Float32Array.from(weights) },
    biases: machines.map(({ bias }) => bias),
    sharpness: fitSharpness(heldOutScores(problem, cost, folds), classes),
  };
}

/** A row for each row of features, a column for each class. */
export function svmProbabilities(svm: Svm, features: Matrix): Matrix {
  const scores = createMatrix(features.rows, svm.biases.length);
  for (let first = 0; first < features.rows; first += rowsPerBatch) {
    const batch = rowRange(features, first, Math.min(first + rowsPerBatch, features.rows));
    const likeness = rbfKernel(boundedScores(batch, svm.scaling), svm.supportVectors, svm.gamma);
    const sums = multiply(likeness, svm.weights).data;
    scores.data.set(
      sums.map((sum, at) => sum + svm.biases[at % scores.columns]),
      first * scores.columns,
    );
  }
  return softmaxRows(scores, svm.sharpness);
}

function rbfKernel(left: Matrix, right: Matrix, gamma: number): Matrix {
  const [leftNorms, rightNorms] = [left, right].map((points) =>
    range(points.rows).map((row) => matrixRow(points, row).reduce((sum, value) => sum + value * value, 0)),
  );
  const kernel = multiply(left, right, { transposeRight: true });
  for (let row = 0, at = 0; row < left.rows; row++) {
    for (let column = 0; column < right.rows; column++, at++) {
      kernel.data[at] = Math.exp(gamma * (2 * kernel.data[at] - leftNorms[row] - rightNorms[column]));
    }
  }
  return kernel;
}

interface Problem {
  kernel: Matrix;
  classes: number[];
  classCount: number;
}

function trainMachines(
  { kernel, classes, classCount }: Problem,
  cost: number,
  takesPart: (row: number) => boolean,
) {
  const counts = new Float64Array(classCount);
  classes.forEach((label, row) => (counts[label] += Number(takesPart(row))));
  const share = counts.reduce((sum, count) => sum + count) / classCount;
  return range(classCount).map((own) =>
    solveDual(
      kernel,
      Float64Array.from(classes, (label, row) =>
        takesPart(row) ? ((label === own ? cost : -cost) * share) / counts[label] : 0,
      ),
    ),
  );
}

function heldOutScores(problem: Problem, cost: number, folds: number[]): Matrix {
  const scores = createMatrix(folds.length, problem.classCount);
  for (const fold of new Set(folds)) {
    const machines = trainMachines(problem, cost, (row) => folds[row] !== fold);
    folds.forEach((own, row) => {
      if (own === fold) matrixRow(scores, row).set(machines.map(({ decisions }) => decisions[row]));
    });
  }
  return scores;
}

/** By group if every class then stays in every training part, and otherwise by row within each class. */
function calibrationFolds(classes: number[], groups?: number[]): number[] {
  const members = rowsByClass(classes);
  const order = members.flat();
  const deal = (unitOf: (row: number) => number): number[] => {
    const turns = new Map([...new Set(order.map(unitOf))].map((unit, turn) => [unit, turn % foldCount]));
    return classes.map((_, row) => turns.get(unitOf(row)) ?? 0);
  };
  const grouped = groups && deal((row) => groups[row]);
  const isSpread = grouped && members.every((rows) => rows.some((row) => grouped[row] !== grouped[rows[0]]));
  return isSpread ? grouped : deal((row) => row);
}

function rowsByClass(labels: ArrayLike<number>): number[][] {
  return groups(range(labels.length), (row) => labels[row]).map(([, rows]) => rows);
}
