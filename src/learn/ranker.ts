// A ranker learnt from pairs (RankNet: Burges and others 2005), over a fixed number of chunks for each item
// (Lin and Busso 2023). Unlabelled items can take part through a ladder-style reconstruction loss
// (Parthasarathy and Busso 2020) and a domain adversary (Abdelwahab and Busso 2018).
import { median, range } from 'd3-array';
import * as z from 'zod';
import { scalingSchema } from '../formats/weights';
import { createMatrix, matrixFromRows, matrixRow, type Matrix } from '../numeric/matrix';
import { createRandom, type Random } from '../numeric/random';
import { boundedScores, fitScaling, type Scaling } from '../numeric/standardise';
import { fit } from './network/fit';
import { dense, perceptron } from './network/layers';
import { crossEntropy, squaredError } from './network/losses';
import { Network, weightsSchema, type Weights } from './network/network';
import { add, concatenate, dropout, gather, reverseGradient } from './network/operations';
import type { Tape, Tensor } from './network/tape';

export const rankerSchema = z.object({
  scaling: scalingSchema,
  weights: weightsSchema,
  /** The output for a middling item. */
  middle: z.number(),
});

export type Ranker = z.infer<typeof rankerSchema>;

export type Pair = readonly [higher: number, lower: number];

export interface RankerData {
  /** A row of features for each chunk. All items have as many chunks. */
  items: readonly Matrix[];
  pairs: readonly Pair[];
  /** From the recordings that the ranker will be used on. */
  unlabelled: readonly Matrix[];
}

export interface RankerOptions {
  seed: number;
  ladder: boolean;
  adversary: boolean;
}

const [hiddenWidth, codeWidth] = [64, 32];
const steps = 300;
const pairsPerBatch = 16;
const learningRate = 0.003;
const l2 = 0.003;
const corruption = 0.3;
const ladderWeight = 1;
const adversaryStrength = 0.1;

function createLayers(featureCount: number, random: Random) {
  const network = new Network(random);
  return {
    network,
    hidden: dense(network, featureCount, hiddenWidth, 'relu'),
    code: dense(network, hiddenWidth, codeWidth, 'tanh'),
    score: dense(network, codeWidth, 1),
  };
}

function scalingOf(items: readonly Matrix[]): Scaling {
  return fitScaling(
    matrixFromRows(items.flatMap((item) => range(item.rows).map((chunk) => matrixRow(item, chunk)))),
  );
}

/** All first chunks, then all second chunks and so on. */
function stack(items: readonly Matrix[]): Matrix {
  return matrixFromRows(range(items[0].rows).flatMap((chunk) => items.map((item) => matrixRow(item, chunk))));
}

/** The mean over the chunks of each of `count` stacked items. */
function pool(tape: Tape, chunks: Tensor, count: number): Tensor {
  const chunkCount = chunks.rows / count;
  return range(chunkCount).reduce(
    (total, chunk) =>
      add(tape, total, gather(tape, chunks, range(chunk * count, (chunk + 1) * count)), 1 / chunkCount),
    tape.input(createMatrix(count, chunks.columns)),
  );
}

export function trainRanker(data: RankerData, options: RankerOptions): Ranker {
  const { pairs } = data;
  const own = scalingOf([...new Set(pairs.flat())].map((item) => data.items[item]));
  // Each domain is standardised by itself. Otherwise the two losses spend the network on the offset between them.
  const scaling = data.unlabelled.length > 0 ? scalingOf(data.unlabelled) : own;
  const items = data.items.map((item) => boundedScores(item, own));
  const unlabelled = data.unlabelled.map((item) => boundedScores(item, scaling));
  const weights = fitWeights({ items, pairs, unlabelled }, options);
  const raw = data.items.map(loadRanker({ scaling: own, weights, middle: 0 }));
  return {
    scaling,
    weights,
    middle: median(pairs, ([higher, lower]) => (raw[higher] + raw[lower]) / 2) ?? 0,
  };
}

function fitWeights({ items, pairs, unlabelled }: RankerData, options: RankerOptions): Weights {
  const random = createRandom(options.seed);
  const featureCount = items[0].columns;
  const { network, hidden, code, score } = createLayers(featureCount, random);
  const keptCount = network.parameters.length;
  const rebuildHidden = dense(network, codeWidth + hiddenWidth, hiddenWidth);
  const rebuildInput = dense(network, hiddenWidth, featureCount);
  const tellDomain = perceptron(network, [codeWidth, codeWidth, 2], 'relu');
  const extraCount = unlabelled.length > 0 && (options.ladder || options.adversary) ? pairsPerBatch : 0;

  const epochs = steps / Math.ceil(pairs.length / pairsPerBatch);
  fit(
    network,
    { examples: pairs.length, batchSize: pairsPerBatch, epochs, learningRate, l2 },
    (tape, batch, fraction) => {
      const members = [
        ...[0, 1].flatMap((side) => Array.from(batch, (pair) => items[pairs[pair][side]])),
        ...range(extraCount).map(() => unlabelled[random.below(unlabelled.length)]),
      ];
      const input = tape.input(stack(members));
      const noisyHidden = dropout(
        tape,
        hidden(tape, dropout(tape, input, corruption, random)),
        corruption,
        random,
      );
      const codes = code(tape, noisyHidden);
      const pooled = pool(tape, codes, members.length);
      const scores = score(tape, pooled);
      // A softmax over a pair's two scores is the logistic of their difference.
      const sides = [0, 1].map((side) =>
        gather(tape, scores, range(side * batch.length, (side + 1) * batch.length)),
      );
      crossEntropy(tape, concatenate(tape, sides), new Int32Array(batch.length));

      if (options.ladder) {
        const rebuilt = rebuildHidden(tape, concatenate(tape, [codes, noisyHidden]));
        squaredError(tape, rebuilt, hidden(tape, input).data, ladderWeight);
        squaredError(tape, rebuildInput(tape, rebuilt), input.data, ladderWeight);
      }
      if (options.adversary && extraCount > 0) {
        const domains = members.map((_, member) => Number(member >= 2 * batch.length));
        const guesses = tellDomain(tape, reverseGradient(tape, pooled, adversaryStrength * fraction));
        crossEntropy(
          tape,
          guesses,
          domains,
          (domain) => members.length / (domain ? 2 * extraCount : 4 * batch.length),
        );
      }
    },
  );

  return network.save().slice(0, keptCount);
}

/** Gives the log-odds that an item is preferred to a middling one. */
export function loadRanker({ scaling, weights, middle }: Ranker): (item: Matrix) => number {
  const { network, hidden, code, score } = createLayers(scaling.means.length, createRandom(0));
  network.load(weights);
  return (item) =>
    network.predict((tape) =>
      score(tape, pool(tape, code(tape, hidden(tape, tape.input(boundedScores(item, scaling)))), 1)),
    ).data[0] - middle;
}
