// Stage 1 of Hodari and others (2021): an embedding for each word, and prosody from phones and embeddings.
import { mean, range } from 'd3-array';
import { defineTask } from '../../../base/pool';
import { fit } from '../../../learn/network/fit';
import { gru, twoWayGru } from '../../../learn/network/gru';
import { dense, embedding } from '../../../learn/network/layers';
import { drawWithDivergence, squaredError, type Gaussians } from '../../../learn/network/losses';
import { Network, type Weights } from '../../../learn/network/network';
import { concatenate, dropout, gather } from '../../../learn/network/operations';
import type { Tape, Tensor } from '../../../learn/network/tape';
import { createMatrix, stackRows, type Matrix } from '../../../numeric/matrix';
import { raggedCount, raggedLength, type Ragged } from '../../../numeric/ragged';
import { createRandom } from '../../../numeric/random';
import { frameColumns } from '../speech/frames';
import { offsetsOf } from '../text/encode';
import { phoneColumns, type PhoneInputs } from './phone-inputs';
import { targetColumns } from './targets';

export const embeddingSize = 16;
const encoderWidth = 64;
const symbolWidth = 8;
/** Any wider, and the baseline learns a small corpus by heart and is too easy to beat. */
const surroundingsWidth = 12;
const mixWidth = 96;
const symbolDropout = 0.2;
/** The share of words with no embedding, so that a prediction near zero gives neutral prosody. */
const embeddingDropout = 0.2;
const klWeight = 0.002;
const schedule = { epochs: 25, learningRate: 0.02, l2: 4e-4 };
const phonesPerBatch = 200;

export interface Example {
  phones: PhoneInputs;
  /** Standardised. */
  frames: Ragged;
  targets: Matrix;
}

export class ProsodyAutoencoder {
  readonly network: Network;
  private readonly layers;

  constructor(symbolCount: number, seed = 0) {
    const network = (this.network = new Network(createRandom(seed)));
    this.layers = {
      reader: gru(network, frameColumns, encoderWidth),
      toMeans: dense(network, encoderWidth, embeddingSize),
      toLogVariances: dense(network, encoderWidth, embeddingSize),
      symbols: embedding(network, symbolCount, symbolWidth),
      surroundings: twoWayGru(network, phoneColumns + embeddingSize, surroundingsWidth),
      mix: dense(
        network,
        3 * symbolWidth + phoneColumns + embeddingSize + 2 * surroundingsWidth,
        mixWidth,
        'tanh',
      ),
      toTargets: dense(network, mixWidth, targetColumns),
    };
  }

  /** A row for each word. The encoder starts afresh at each, so that an embedding tells of that word alone. */
  encode(tape: Tape, sentences: readonly Ragged[]): Gaussians {
    const lengths = sentences.flatMap((frames) =>
      Array.from({ length: raggedCount(frames) }, (_, word) => raggedLength(frames, word) / frameColumns),
    );
    const offsets = offsetsOf(lengths);
    const states = this.layers.reader(tape, tape.input(stackRows(sentences.map(frameMatrix))), offsets);
    const last = gather(
      tape,
      states,
      offsets.subarray(1).map((end) => end - 1),
    );
    return { means: this.layers.toMeans(tape, last), logVariances: this.layers.toLogVariances(tape, last) };
  }

  /** A row for each phone. Without embeddings, it is given zeros. */
  decode(tape: Tape, sentences: readonly PhoneInputs[], embeddings?: Tensor): Tensor {
    const { symbols, mix, surroundings, toTargets } = this.layers;
    const firstWords = offsetsOf(sentences.map(({ words }) => words[words.length - 1] + 1));
    const words = sentences.flatMap((sentence, index) =>
      sentence.words.map((word) => firstWords[index] + word),
    );
    const outline = concatenate(tape, [
      stackRows(sentences.map(({ features }) => features)),
      embeddings ? gather(tape, embeddings, words) : createMatrix(words.length, embeddingSize),
    ]);
    // The recurrent layer is not told which phones these are, or it would learn the sentences by heart.
    const around = surroundings(tape, outline, offsetsOf(sentences.map((sentence) => sentence.words.length)));
    const triphones = [-1, 0, 1].map((shift) =>
      symbols(
        tape,
        sentences.flatMap((sentence) =>
          sentence.symbols.map((_, phone) => sentence.symbols[phone + shift] ?? -1),
        ),
      ),
    );
    const sounds = dropout(tape, concatenate(tape, triphones), symbolDropout, this.network.random);
    return toTargets(tape, mix(tape, concatenate(tape, [outline, around, sounds])));
  }
}

export function frameMatrix({ values }: Ragged): Matrix {
  return { rows: values.length / frameColumns, columns: frameColumns, data: values };
}

function drawEmbeddings(tape: Tape, model: ProsodyAutoencoder, examples: readonly Example[]): Tensor {
  const { random } = model.network;
  const gaussians = model.encode(
    tape,
    examples.map(({ frames }) => frames),
  );
  const drawn = drawWithDivergence(tape, gaussians, klWeight, random);
  return gather(
    tape,
    drawn,
    range(drawn.rows).map((word) => (random.uniform() < embeddingDropout ? -1 : word)),
  );
}

interface AutoencoderTraining {
  examples: Example[];
  symbolCount: number;
  /** The baseline is the same network and training without them. */
  withEmbeddings: boolean;
  seed: number;
}

export const trainAutoencoder = defineTask(
  'word-prosody.autoencoder',
  ({ examples, symbolCount, withEmbeddings, seed }: AutoencoderTraining): Weights => {
    const model = new ProsodyAutoencoder(symbolCount, seed);
    const { network } = model;
    const batchSize = Math.ceil(phonesPerBatch / (mean(examples, ({ targets }) => targets.rows) ?? 1));

    fit(network, { examples: examples.length, batchSize, ...schedule }, (tape, batch) => {
      const chosen = Array.from(batch, (index) => examples[index]);
      const embeddings = withEmbeddings ? drawEmbeddings(tape, model, chosen) : undefined;
      const output = model.decode(
        tape,
        chosen.map(({ phones }) => phones),
        embeddings,
      );
      squaredError(tape, output, stackRows(chosen.map(({ targets }) => targets)).data);
    });
    return network.save();
  },
);
