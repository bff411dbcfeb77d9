import { Matrix as Precise } from 'ml-matrix';
import * as z from 'zod';
import { matrixSchema } from '../formats/weights';
import { multiply } from '../numeric/linear';
import { createMatrix, matrixFromRows, matrixRow, type Matrix } from '../numeric/matrix';
import type { Random } from '../numeric/random';
import { countClasses, type Targets } from './classifier';
import { ridgeRegression } from './ridge';

const hiddenUnits = 120;
const penalty = 1;

export const elmSchema = z
  .object({ hidden: matrixSchema, biases: z.array(z.number()), readout: matrixSchema })
  .refine(
    ({ hidden, biases, readout }) => hidden.columns === biases.length && readout.rows === biases.length,
    'The layers differ in size.',
  );

export type Elm = z.infer<typeof elmSchema>;

/** An extreme learning machine: a random hidden layer, and least squares with every class weighing the same. */
export function trainElm(features: Matrix, targets: Targets, random: Random): Elm {
  const hidden = createMatrix(features.columns, hiddenUnits);
  hidden.data.forEach((_, at) => (hidden.data[at] = random.normal() / Math.sqrt(features.columns)));
  const layer = { hidden, biases: Array.from({ length: hiddenUnits }, random.normal) };

  const counts = countClasses(targets);
  const scales = Array.from(targets.classes, (own) => Math.sqrt(features.rows / counts.length / counts[own]));
  const states = activations(layer, features);
  const inputs = new Precise(
    scales.map((scale, row) => matrixRow(states, row).map((value) => scale * value)),
  );
  const wanted = new Precise(
    scales.map((scale, row) => counts.map((_, own) => (own === targets.classes[row] ? scale : 0))),
  );
  return { ...layer, readout: matrixFromRows(ridgeRegression(inputs, wanted, penalty).to2DArray()) };
}

export function elmScores(elm: Elm, features: Matrix): Matrix {
  return multiply(activations(elm, features), elm.readout);
}

function activations({ hidden, biases }: Omit<Elm, 'readout'>, features: Matrix): Matrix {
  const sums = multiply(features, hidden);
  return { ...sums, data: sums.data.map((sum, at) => Math.tanh(sum + biases[at % biases.length])) };
}
