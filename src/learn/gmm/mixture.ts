// Gaussian mixtures with diagonal covariances. A component's log-density is linear in [x, x², 1], so both
// steps of expectation-maximisation are matrix products.
import { range, sum } from 'd3-array';
import * as z from 'zod';
import { floatsSchema, matrixSchema } from '../../formats/weights';
import { withScratch, type Arena } from '../../numeric/arena';
import kernel from '../../numeric/compiled/posteriors';
import { arenaMatrix, copyToArena, multiplyInto, rowRange } from '../../numeric/linear';
import { createMatrix, matrixRow, selectRows, type Matrix } from '../../numeric/matrix';
import type { Random } from '../../numeric/random';

const componentCount = 32;
const maximumIterations = 40;
/** In nats a frame. */
const tolerance = 5e-3;
/** Frames are standardised, so this is a share of each feature's variance. */
const varianceFloor = 0.01;
/** How many frames' worth of trust adaptation puts in the background. */
const relevance = 16;
/**
 * Weights that adapted fully would learn which words were said. Fixed ones would not tell apart two voices so
 * unlike that the background gives each its own components.
 */
const weightShare = 0.25;
const framesPerBlock = 512;

export const mixtureSchema = z
  .object({ weights: floatsSchema, means: matrixSchema, variances: matrixSchema })
  .refine(
    ({ weights, means, variances }) =>
      [weights.length, means.rows, variances.rows].every((count) => count === componentCount) &&
      means.columns === variances.columns &&
      [weights, variances.data].every((values) => values.every((value) => value > 0)),
    'This is not a Gaussian mixture.',
  );

export type Mixture = z.infer<typeof mixtureSchema>;

/** `frames` are standardised, and there is at least one. */
export function fitMixture(frames: Matrix, random: Random): Mixture {
  const means = selectRows(
    frames,
    range(componentCount).map(() => random.below(frames.rows)),
  );
  let mixture: Mixture = {
    weights: new Float32Array(componentCount).fill(1 / componentCount),
    means,
    variances: { ...means, data: new Float32Array(means.data.length).fill(1) },
  };
  withScratch((arena) => {
    const terms = expand(arena, frames);
    for (let iteration = 0, previous = -Infinity; iteration < maximumIterations; iteration++) {
      const moments = arenaMatrix(arena, componentCount, terms.columns);
      const likelihood = expect(arena, terms, coefficientsOf(mixture), moments) / frames.rows;
      // One frame's worth of the last estimate keeps a component that lost all its frames alive.
      mixture = maximise(moments, mixture, 1);
      if (likelihood - previous < tolerance) break;
      previous = likelihood;
    }
  });
  return mixture;
}

/** Maximum a posteriori adaptation (Reynolds, Quatieri and Dunn 2000). */
export function adaptMixture(background: Mixture, frames: Matrix): Mixture {
  return withScratch((arena) => {
    const terms = expand(arena, frames);
    const moments = arenaMatrix(arena, componentCount, terms.columns);
    expect(arena, terms, coefficientsOf(background), moments);
    const adapted = maximise(moments, background, relevance);
    const weights = background.weights.map(
      (weight, at) => weight + weightShare * (adapted.weights[at] - weight),
    );
    return { ...adapted, weights };
  });
}

/** Gives a function from frames to their mean log-likelihood under each mixture. */
export function mixtureScorer(mixtures: readonly Mixture[]): (frames: Matrix) => number[] {
  const coefficients = mixtures.map(coefficientsOf);
  return (frames) =>
    withScratch((arena) => {
      const terms = expand(arena, frames);
      return coefficients.map((own) => expect(arena, terms, own) / frames.rows);
    });
}

function expand(arena: Arena, { rows, columns, data }: Matrix): Matrix {
  const terms = arenaMatrix(arena, rows, 2 * columns + 1);
  const out = terms.data;
  for (let row = 0, at = 0; row < rows; row++, at += terms.columns) {
    for (let column = 0; column < columns; column++) {
      const value = data[row * columns + column];
      out[at + column] = value;
      out[at + columns + column] = value * value;
    }
    out[at + 2 * columns] = 1;
  }
  return terms;
}

/** A column for each component. */
function coefficientsOf({ weights, means, variances }: Mixture): Matrix {
  const { columns } = means;
  const coefficients = createMatrix(2 * columns + 1, componentCount);
  for (let component = 0; component < componentCount; component++) {
    let constant = Math.log(weights[component]);
    matrixRow(means, component).forEach((mean, column) => {
      const variance = variances.data[component * columns + column];
      coefficients.data[column * componentCount + component] = mean / variance;
      coefficients.data[(columns + column) * componentCount + component] = -0.5 / variance;
      constant -= (Math.log(2 * Math.PI * variance) + (mean * mean) / variance) / 2;
    });
    coefficients.data[2 * columns * componentCount + component] = constant;
  }
  return coefficients;
}

/** Gives the total log-likelihood, and adds each component's share of the terms to its row of `moments`. */
function expect(arena: Arena, terms: Matrix, coefficients: Matrix, moments?: Matrix): number {
  return arena.scoped(() => {
    const weights = copyToArena(arena, coefficients);
    const block = arenaMatrix(arena, Math.min(framesPerBlock, terms.rows), componentCount);
    return sum(range(0, terms.rows, framesPerBlock), (first) => {
      const part = rowRange(terms, first, Math.min(first + framesPerBlock, terms.rows));
      const posteriors = rowRange(block, 0, part.rows);
      multiplyInto(arena, posteriors, part, weights);
      const likelihood = arena.load(kernel).normaliseRows(block.data.byteOffset, part.rows, componentCount);
      if (moments) multiplyInto(arena, moments, posteriors, part, { transposeLeft: true, add: true });
      return likelihood;
    });
  });
}

/** The estimate from `moments` together with `priorFrames` frames from each component of `prior`. */
function maximise(moments: Matrix, prior: Mixture, priorFrames: number): Mixture {
  const { columns } = prior.means;
  const means = createMatrix(componentCount, columns);
  const variances = createMatrix(componentCount, columns);
  const counts = prior.weights.map((weight, component) => {
    const sums = matrixRow(moments, component);
    const count = sums[2 * columns] + priorFrames;
    for (let column = 0, at = component * columns; column < columns; column++, at++) {
      const priorSquare = prior.variances.data[at] + prior.means.data[at] ** 2;
      const square = (sums[columns + column] + priorFrames * priorSquare) / count;
      means.data[at] = (sums[column] + priorFrames * prior.means.data[at]) / count;
      variances.data[at] = Math.max(square - means.data[at] ** 2, varianceFloor);
    }
    return Math.max(sums[2 * columns] + priorFrames * componentCount * weight, 1e-6);
  });
  const total = sum(counts);
  return { weights: counts.map((count) => count / total), means, variances };
}
