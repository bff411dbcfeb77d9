import { Matrix } from 'ml-matrix';
import { ridgeRegression } from '../../src/learn/ridge';
import { conceptorOf, type Conceptor } from '../../src/learn/conceptor/logic';
import { drive, type Reservoir } from '../../src/learn/conceptor/reservoir';

/** A reservoir whose own weights stand in for the inputs that it was driven with. */
export interface LoadedReservoir {
  weights: Matrix;
  bias: number[];
  readout: Matrix;
  /** One for each pattern. */
  conceptors: Conceptor[];
}

/** The first states still show where the reservoir started. */
const washoutSteps = 100;
const weightPenalty = 1e-4;
const readoutPenalty = 1e-2;

/** Stores several patterns, each a long sequence of vectors, in one set of weights. */
export function loadPatterns(
  reservoir: Reservoir,
  patterns: number[][][],
  aperture: number,
): LoadedReservoir {
  const runs = patterns.map((pattern) => drive(reservoir, pattern));
  const settled = (sequences: number[][][]): Matrix =>
    new Matrix(sequences.flatMap((sequence) => sequence.slice(washoutSteps)));
  const before = new Matrix(runs.flatMap((states) => states.slice(washoutSteps - 1, -1)));
  const drives = before
    .mmul(new Matrix(reservoir.weights).transpose())
    .add(settled(patterns).mmul(new Matrix(reservoir.inputWeights).transpose()));
  return {
    weights: ridgeRegression(before, drives, weightPenalty),
    bias: reservoir.bias,
    readout: ridgeRegression(settled(runs), settled(patterns), readoutPenalty),
    conceptors: runs.map((states) => conceptorOf(settled([states]), aperture)),
  };
}

/** What the reservoir gives with no input, when the conceptor filters each of its states. */
export function regenerate(loaded: LoadedReservoir, conceptor: Conceptor, steps: number): number[][] {
  let state = Matrix.zeros(1, conceptor.rows);
  return Array.from({ length: washoutSteps + steps }, () => {
    state = state.mmul(loaded.weights).addRowVector(loaded.bias).tanh().mmul(conceptor);
    return state.mmul(loaded.readout).to1DArray();
  }).slice(washoutSteps);
}
