import { describe, expect, it } from 'vitest';
import { formatWeights } from '../../src/formats/weights';
import { fit } from '../../src/learn/network/fit';
import { gru, twoWayGru } from '../../src/learn/network/gru';
import { dense, embedding, perceptron } from '../../src/learn/network/layers';
import { crossEntropy, drawWithDivergence, squaredError } from '../../src/learn/network/losses';
import { Network, weightsSchema } from '../../src/learn/network/network';
import {
  activate,
  add,
  concatenate,
  dropout,
  gather,
  gatherSums,
  reverseGradient,
} from '../../src/learn/network/operations';
import type { Tape, Tensor } from '../../src/learn/network/tape';
import { softmaxRows } from '../../src/learn/temperature';
import { matrixFromRows, selectRows } from '../../src/numeric/matrix';
import { createRandom } from '../../src/numeric/random';
import { gradientError } from '../support/gradients';

const tolerance = 0.005;
const newNetwork = (seed = 1) => new Network(createRandom(seed));
const judge = (tape: Tape, output: Tensor) =>
  squaredError(
    tape,
    output,
    Array.from(output.data, (_, at) => Math.sin(at)),
  );

/** Each is given a 7 × 3 input that is itself a parameter, so that input gradients are checked too. */
const cases: Record<string, (network: Network, input: Tensor) => (tape: Tape) => Tensor> = {
  'a dense tanh layer': (network, input) => {
    const layer = dense(network, 3, 5, 'tanh');
    return (tape) => layer(tape, input);
  },
  'sums of rows': (_, input) => (tape) => gatherSums(tape, input, [[0, 2, 2], [], [6, 0]]),
  relu: (_, input) => (tape) => activate(tape, input, 'relu'),
  'a sum that uses a tensor twice': (_, input) => (tape) =>
    add(tape, input, activate(tape, input, 'tanh'), -2),
  dropout: (_, input) => (tape) => dropout(tape, input, 0.3, createRandom(2)),
  'gathered rows': (_, input) => (tape) => gather(tape, input, [6, 0, -1, 0, 3]),
  'an embedding beside other columns': (network, input) => {
    const lookUp = embedding(network, 3, 2);
    return (tape) => concatenate(tape, [input, lookUp(tape, [0, 1, 2, 1, 1, -1, 0]), input]);
  },
  'a GRU over mixed lengths, from a learnt start': (network, input) => {
    const [layer, start] = [gru(network, 3, 8), network.parameter(4, 8, 1)];
    return (tape) => layer(tape, input, [0, 2, 6, 6, 7], { start });
  },
  'a two-way GRU': (network, input) => {
    const layer = twoWayGru(network, 3, 4);
    return (tape) => layer(tape, input, [0, 3, 7]);
  },
  'a variational draw': (network, means) => {
    const logVariances = network.parameter(7, 3, 1);
    return (tape) => drawWithDivergence(tape, { means, logVariances }, 0.7, createRandom(3));
  },
  'weighted cross-entropy with an unknown class': (_, input) => (tape) => {
    crossEntropy(tape, input, [0, 2, 1, -1, 1, 0, 2], (label) => label + 1);
    return input;
  },
  'squared error with unknown targets': (_, input) => (tape) => {
    squaredError(
      tape,
      input,
      Array.from(input.data, (_value, at) => (at % 2 ? NaN : 1)),
      3,
    );
    return input;
  },
};

describe('gradients', () => {
  it.each(Object.keys(cases))('match central differences for %s', (name) => {
    const network = newNetwork();
    const pass = cases[name](network, network.parameter(7, 3, 1.5));
    expect(gradientError(network, (tape) => judge(tape, pass(tape)))).toBeLessThan(tolerance);
  });

  it('are turned round by reversal, which the check notices', () => {
    const network = newNetwork();
    const input = network.parameter(2, 3, 1);
    expect(gradientError(network, (tape) => judge(tape, reverseGradient(tape, input, 0.5)))).toBeCloseTo(
      1.5,
      2,
    );
  });
});

describe('a network', () => {
  it('computes tanh closely, and saturates', () => {
    const values = [-1e30, -6, -4.5, -1, 0, 0.01, 2, 3.7, 50];
    const { data } = newNetwork().predict((tape) =>
      activate(tape, tape.input(matrixFromRows([values])), 'tanh'),
    );
    values.forEach((value, at) => expect(Math.abs(data[at] - Math.tanh(value))).toBeLessThan(1e-4));
  });

  it('gives a sequence the same states alone as in a batch', () => {
    const network = newNetwork();
    const [layer, input] = [twoWayGru(network, 3, 4), network.parameter(7, 3, 1)];
    const together = network.predict((tape) => layer(tape, input, [0, 2, 7]));
    const alone = network.predict((tape) => layer(tape, gather(tape, input, [0, 1]), [0, 2]));
    expect(alone).toEqual(selectRows(together, [0, 1]));
  });

  it('learns exclusive or, and keeps it through JSON', () => {
    const inputs = matrixFromRows([
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ]);
    const classes = [0, 1, 1, 0];
    const [trained, copy] = [1, 2].map((seed) => {
      const network = newNetwork(seed);
      const layers = perceptron(network, [2, 8, 2], 'tanh');
      const answers = () => softmaxRows(network.predict((tape) => layers(tape, tape.input(inputs)))).data;
      return {
        network,
        layers,
        least: () => Math.min(...classes.map((label, row) => answers()[2 * row + label])),
      };
    });
    expect(trained.least()).toBeLessThan(0.6);
    fit(trained.network, { examples: 4, batchSize: 3, epochs: 200, learningRate: 0.05 }, (tape, batch) => {
      const scores = trained.layers(tape, tape.input(selectRows(inputs, batch)));
      crossEntropy(
        tape,
        scores,
        Array.from(batch, (row) => classes[row]),
      );
    });
    expect(trained.least()).toBeGreaterThan(0.95);
    const model = { version: 1, weights: trained.network.save() };
    copy.network.load(weightsSchema.parse(JSON.parse(formatWeights(model)).weights));
    expect(copy.least()).toBe(trained.least());
    expect(() => copy.network.load([Float32Array.of(1)])).toThrow('do not fit');
  });

  it('shrinks weights under L2 alone', () => {
    const network = newNetwork();
    const { data } = network.parameter(1, 5, 1);
    fit(network, { examples: 1, batchSize: 1, epochs: 300, learningRate: 0.05, l2: 1e-4 }, () => undefined);
    expect(Math.hypot(...data)).toBeLessThan(0.01);
  });
});
