// Stage 2 of Hodari and others (2021): values for each word, from the context encoders' features.
import { range, sum } from 'd3-array';
import * as z from 'zod';
import { defineTask, runAll, type Pool } from '../../../base/pool';
import { fit } from '../../../learn/network/fit';
import { twoWayGru } from '../../../learn/network/gru';
import { dense } from '../../../learn/network/layers';
import { squaredError } from '../../../learn/network/losses';
import { Network, weightsSchema } from '../../../learn/network/network';
import { add, concatenate, dropout, gatherSums } from '../../../learn/network/operations';
import type { Tape, Tensor } from '../../../learn/network/tape';
import { createMatrix, selectRows, stackRows, type Matrix } from '../../../numeric/matrix';
import { createRandom } from '../../../numeric/random';
import { offsetsOf, type EncodedText } from '../text/encode';
import { vocabularyOf } from '../text/tokens';
import { decodedError, type Decoding } from './predictor-loss';

/** Each member leaves out another fold of the sentences. */
export const memberCount = 5;
const width = 32;
const namedDropout = 0.1;
const tokenDropout = 0.25;
const hiddenDropout = 0.2;
const pretrainedDropout = 0.3;
/** The pretrained features are many, and at full strength they drown the named ones in a small corpus. */
const pretrainedShare = 0.3;
/** Against the error of the decoded prosody. */
const embeddingWeight = 0.2;
/** The weight decay, times the number of sentences: a prior counts for less as the corpus grows. */
const priorStrength = 0.03;
const sentencesPerBatch = 16;
const sentencesAtOnce = 64;
const checks = 12;

export const predictorSchema = z.object({
  vocabulary: z.array(z.string()),
  members: z.array(weightsSchema).length(memberCount),
});
export type Predictor = z.infer<typeof predictorSchema>;

function buildMember(text: EncodedText, vocabulary: readonly string[], outputs: number, seed: number) {
  const network = new Network(createRandom(seed));
  const places = new Map(vocabulary.map((token, place) => [token, place]));
  const known = text.tokens.map((tokens) => tokens.flatMap((token) => places.get(token) ?? []));
  const tokenVectors = network.parameter(vocabulary.length, width, 0);
  const fromNamed = dense(network, text.named.columns, width, 'tanh');
  const fromPretrained = dense(network, text.pretrained.columns || 1, width, 'tanh');
  const surroundings = twoWayGru(network, width, width / 2);
  const toOutputs = dense(network, 2 * width, outputs);

  const run = (tape: Tape, sentences: ArrayLike<number>): Tensor => {
    const words = wordsIn(text, sentences);
    const read = (features: Matrix, share: number): Tensor =>
      dropout(tape, tape.input(selectRows(features, words)), share, network.random);
    const isKept = (): boolean => !tape.training || network.random.uniform() >= tokenDropout;
    let hidden = add(
      tape,
      fromNamed(tape, read(text.named, namedDropout)),
      gatherSums(
        tape,
        tokenVectors,
        words.map((word) => known[word].filter(isKept)),
      ),
    );
    if (text.pretrained.columns > 0)
      hidden = add(
        tape,
        hidden,
        fromPretrained(tape, read(text.pretrained, pretrainedDropout)),
        pretrainedShare,
      );
    const offsets = offsetsOf(
      Array.from(sentences, (index) => text.offsets[index + 1] - text.offsets[index]),
    );
    return toOutputs(
      tape,
      dropout(
        tape,
        concatenate(tape, [hidden, surroundings(tape, hidden, offsets)]),
        hiddenDropout,
        network.random,
      ),
    );
  };
  return { network, run };
}

function inParts(sentences: readonly number[]): number[][] {
  return range(0, sentences.length, sentencesAtOnce).map((first) =>
    sentences.slice(first, first + sentencesAtOnce),
  );
}

function wordsIn({ offsets }: EncodedText, sentences: ArrayLike<number>): number[] {
  return Array.from(sentences).flatMap((sentence) => range(offsets[sentence], offsets[sentence + 1]));
}

export interface PredictorTraining {
  text: EncodedText;
  /** A row for each word. NaN is unknown. */
  targets: Matrix;
  /** For each sentence, the member that must not learn from it, or -1 if none may. */
  folds: readonly number[];
  seed: number;
  /** If the targets are embeddings. */
  decoding?: Decoding;
}

export async function trainPredictor(
  training: PredictorTraining,
  pool: Pool,
  onProgress?: (fraction: number) => void,
): Promise<Predictor> {
  const { text, folds } = training;
  const lessons = range(folds.length).filter((sentence) => folds[sentence] >= 0);
  const vocabulary = vocabularyOf(wordsIn(text, lessons).flatMap((word) => text.tokens[word]));
  const inputs = range(memberCount).map((member) => ({ ...training, vocabulary, member }));
  return { vocabulary, members: await runAll(pool, trainMember, inputs, onProgress) };
}

/** Keeps the weights that did best on the member's own fold, since a small corpus is soon learnt by heart. */
const trainMember = defineTask(
  'word-prosody.predictor',
  ({
    text,
    targets,
    folds,
    seed,
    decoding,
    vocabulary,
    member,
  }: PredictorTraining & { vocabulary: string[]; member: number }) => {
    const { network, run } = buildMember(text, vocabulary, targets.columns, seed * memberCount + member);
    const lessons = range(folds.length).filter(
      (sentence) => folds[sentence] >= 0 && folds[sentence] !== member,
    );
    const tests = range(folds.length).filter((sentence) => folds[sentence] === member);
    const throughDecoder = decoding && decodedError(decoding);
    const judge = (tape: Tape, sentences: number[]): void => {
      const output = run(tape, sentences);
      squaredError(
        tape,
        output,
        selectRows(targets, wordsIn(text, sentences)).data,
        decoding ? embeddingWeight : 1,
      );
      tape.loss += throughDecoder?.(output, sentences) ?? 0;
    };
    let best = { error: Infinity, weights: network.save() };
    let checked = 0;
    const onStep = (fraction: number): void => {
      if (fraction * checks < checked + 1) return;
      checked++;
      const error = sum(inParts(tests), (part) => part.length * network.measure((tape) => judge(tape, part)));
      if (error <= best.error) best = { error, weights: network.save() };
    };
    // A large corpus needs fewer passes.
    const epochs = Math.min(20, 500 / Math.sqrt(lessons.length));
    const options = {
      examples: lessons.length,
      batchSize: sentencesPerBatch,
      epochs,
      learningRate: 0.012,
      l2: priorStrength / lessons.length,
      onStep,
    };
    fit(network, options, (tape, batch) =>
      judge(
        tape,
        Array.from(batch, (index) => lessons[index]),
      ),
    );
    return best.weights;
  },
);

/** A sentence of the training set gets the answer of the member that left it out, and any other their mean. */
export function applyPredictor(
  { vocabulary, members }: Predictor,
  text: EncodedText,
  folds: readonly number[],
  outputs: number,
): Matrix {
  const total = createMatrix(text.named.rows, outputs);
  const { network, run } = buildMember(text, vocabulary, outputs, 0);
  members.forEach((weights, member) => {
    network.load(weights);
    for (const [fold, share] of [
      [member, 1],
      [-1, 1 / members.length],
    ]) {
      const sentences = range(folds.length).filter((sentence) => folds[sentence] === fold);
      const { data } = stackRows(
        inParts(sentences).map((part) => network.predict((tape) => run(tape, part))),
      );
      wordsIn(text, sentences).forEach((word, row) => {
        for (let at = 0; at < outputs; at++)
          total.data[word * outputs + at] += share * data[row * outputs + at];
      });
    }
  });
  return total;
}
