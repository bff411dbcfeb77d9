import { sum } from 'd3-array';
import * as z from 'zod';
import { scalingSchema } from '../../formats/weights';
import { matrixFromRows, type Matrix } from '../../numeric/matrix';
import { createRandom } from '../../numeric/random';
import { applyScaling, fitScaling } from '../../numeric/standardise';
import { poolRows } from '../sequences';
import { adaptMixture, fitMixture, mixtureSchema, mixtureScorer } from './mixture';

/** A thousand frames for each component: more changes little. */
const mostFramesFitted = 32_000;
const mostFramesAdapted = 200_000;

export const gmmSchema = z
  .object({
    scaling: scalingSchema,
    /** Speech in general, against which a voice is judged. */
    background: mixtureSchema,
    /** Whether classes are adapted from the background, or fitted on their own. */
    adapted: z.boolean(),
    classes: z.array(mixtureSchema),
  })
  .refine(
    ({ scaling, background, classes }) =>
      [background, ...classes].every(({ means }) => means.columns === scaling.means.length),
    'The mixtures differ in size.',
  );

export type Gmm = z.infer<typeof gmmSchema>;

/** A model with no classes yet. */
export function trainBackground(sequences: readonly Matrix[], adapted: boolean, seed: number): Gmm {
  const frames = poolRows(sequences, mostFramesFitted);
  const scaling = fitScaling(frames);
  return {
    scaling,
    background: fitMixture(applyScaling(frames, scaling), createRandom(seed)),
    adapted,
    classes: [],
  };
}

/** Adds a class, and leaves the others as they are. */
export function enrol(gmm: Gmm, sequences: readonly Matrix[], seed: number): Gmm {
  const frames = applyScaling(
    poolRows(sequences, gmm.adapted ? mostFramesAdapted : mostFramesFitted),
    gmm.scaling,
  );
  const mixture = gmm.adapted ? adaptMixture(gmm.background, frames) : fitMixture(frames, createRandom(seed));
  return { ...gmm, classes: [...gmm.classes, mixture] };
}

export interface GmmScores {
  /** For each sequence and class, the mean log-likelihood of a frame less that under the background. */
  scores: Matrix;
  /** For each sequence, the mean log-likelihood of a frame under the background. */
  backgrounds: number[];
}

export function scoreGmm({ scaling, background, classes }: Gmm, sequences: readonly Matrix[]): GmmScores {
  const score = mixtureScorer([background, ...classes]);
  const likelihoods = sequences.map((sequence) => {
    const frames = applyScaling(sequence, scaling);
    const [general, ...own] = score(frames);
    // The background knows only the training voices. One unlike them all is better explained by a wide Gaussian.
    const squares = frames.data.reduce((total, value) => total + value * value, 0) / frames.rows;
    return [Math.max(general, -(frames.columns * Math.log(2 * Math.PI) + squares) / 2), ...own];
  });
  // Standardising changed the unit of each density.
  const rescaling = sum(scaling.deviations, Math.log);
  return {
    scores: matrixFromRows(likelihoods.map(([general, ...own]) => own.map((value) => value - general))),
    backgrounds: likelihoods.map(([general]) => general - rescaling),
  };
}

/** How far a class's score leads its best rival, which is the background or another class. */
export function likenessTo(scores: Float32Array, own: number): number {
  return scores[own] - Math.max(0, ...scores.filter((_, other) => other !== own));
}
