// After Han, Yu and Tashev (2014). An example is a matrix with a row for each of an utterance's segments.
import { range, sum } from 'd3-array';
import * as z from 'zod';
import { scalingSchema } from '../formats/weights';
import { matrixFromRows, selectRows, type Matrix } from '../numeric/matrix';
import { createRandom } from '../numeric/random';
import { applyScaling, fitScaling } from '../numeric/standardise';
import type { Targets } from './classifier';
import { elmSchema, elmScores, trainElm } from './elm';
import { fit } from './network/fit';
import { chain, dense, type Layer } from './network/layers';
import { crossEntropy } from './network/losses';
import { Network, weightsSchema } from './network/network';
import { dropout } from './network/operations';
import { byClass, poolRows } from './sequences';
import { softmaxRows } from './temperature';

const width = 128;
const dropouts = { input: 0.2, hidden: 0.2 };
const training = { batchSize: 128, learningRate: 3e-3, l2: 1e-3 };
const steps = 800;
const mostSegments = 100_000;
/** A segment counts towards a class if it gives it more than this probability. */
const likelyAbove = 0.2;
const statisticsPerClass = 4;

export const dnnElmSchema = z
  .object({ scaling: scalingSchema, weights: weightsSchema, elm: elmSchema })
  .refine(
    ({ elm }) => elm.hidden.rows === statisticsPerClass * elm.readout.columns,
    'The layers differ in size.',
  );

export type DnnElm = z.infer<typeof dnnElmSchema>;

export function trainDnnElm(examples: readonly Matrix[], targets: Targets, seed: number): DnnElm {
  const { classCount } = targets;
  const pools = byClass(examples, targets).map((members) => poolRows(members, mostSegments / classCount));
  const classes = pools.flatMap(({ rows }, own) => new Array<number>(rows).fill(own));
  const pooled = poolRows(pools);
  const scaling = fitScaling(pooled);
  const segments = applyScaling(pooled, scaling);

  const { network, layers } = build(segments.columns, classCount, seed);
  const epochs = steps / Math.ceil(segments.rows / training.batchSize);
  const weightOf = (own: number): number => segments.rows / classCount / pools[own].rows;
  fit(network, { ...training, examples: segments.rows, epochs }, (tape, batch) => {
    const scores = layers(tape, tape.input(selectRows(segments, batch)));
    crossEntropy(
      tape,
      scores,
      Array.from(batch, (row) => classes[row]),
      weightOf,
    );
  });

  const learnt = { scaling, weights: network.save() };
  return {
    ...learnt,
    elm: trainElm(utteranceStatistics(learnt, classCount, examples), targets, network.random),
  };
}

export function dnnElmScores(model: DnnElm, examples: readonly Matrix[]): Matrix {
  return elmScores(model.elm, utteranceStatistics(model, model.elm.readout.columns, examples));
}

function build(inputs: number, classCount: number, seed: number): { network: Network; layers: Layer } {
  const network = new Network(createRandom(seed));
  const drop =
    (share: number): Layer =>
    (tape, input) =>
      dropout(tape, input, share, network.random);
  const layers = chain(
    drop(dropouts.input),
    dense(network, inputs, width, 'relu'),
    drop(dropouts.hidden),
    dense(network, width, width, 'relu'),
    dense(network, width, classCount),
  );
  return { network, layers };
}

/** For each class: its highest, lowest and mean probability over the segments, and how often it is likely. */
function utteranceStatistics(
  { scaling, weights }: Omit<DnnElm, 'elm'>,
  classCount: number,
  examples: readonly Matrix[],
): Matrix {
  const { network, layers } = build(scaling.means.length, classCount, 0);
  network.load(weights);
  return matrixFromRows(
    examples.map((segments) => {
      const { rows, data } = softmaxRows(
        network.predict((tape) => layers(tape, tape.input(applyScaling(segments, scaling)))),
      );
      return range(classCount).flatMap((own) => {
        const chances = range(rows).map((row) => data[row * classCount + own]);
        const likely = chances.filter((chance) => chance > likelyAbove);
        return [Math.max(...chances), Math.min(...chances), sum(chances) / rows, likely.length / rows];
      });
    }),
  );
}
