import { mean, range } from 'd3-array';
import { squaredError } from '../../../learn/network/losses';
import type { Weights } from '../../../learn/network/network';
import type { Tensor } from '../../../learn/network/tape';
import { rowRange } from '../../../numeric/linear';
import { stackRows, type Matrix } from '../../../numeric/matrix';
import { pointsPerPhone } from '../speech/prosody';
import { offsetsOf } from '../text/encode';
import { ProsodyAutoencoder, type Example } from './autoencoder';

/**
 * A sentence's pitch level drifts from take to take. It is one observation, but would count once for each phone,
 * and the predictor would learn it from chance words. So this share of the error in it is forgiven.
 */
const forgivenLevelShare = 0.9;

/** Stage 1's decoder, and what it should make of each sentence. */
export interface Decoding {
  symbolCount: number;
  weights: Weights;
  examples: Pick<Example, 'phones' | 'targets'>[];
}

/**
 * The error of the prosody that the decoder makes of predicted embeddings; its gradient is added to theirs.
 * The decoder is not linear, so the mean of the likely embeddings does not give the mean prosody.
 */
export function decodedError({ symbolCount, weights, examples }: Decoding) {
  const autoencoder = new ProsodyAutoencoder(symbolCount);
  autoencoder.network.load(weights);
  return (predicted: Tensor, sentences: readonly number[]): number =>
    autoencoder.network.differentiate((tape) => {
      // The two networks have their own memories, so values and gradients are copied across.
      const embeddings = tape.output(predicted.rows, predicted.columns, ({ data }) => {
        const gradient = predicted.gradient?.data ?? [];
        for (let at = 0; at < gradient.length; at++) gradient[at] += data[at];
      });
      embeddings.data.set(predicted.data);
      const chosen = sentences.map((sentence) => examples[sentence]);
      const output = autoencoder.decode(
        tape,
        chosen.map(({ phones }) => phones),
        embeddings,
      );
      const offsets = offsetsOf(chosen.map(({ targets }) => targets.rows));
      const aims = chosen.map(({ targets }, index) =>
        towardsLevelOf(rowRange(output, offsets[index], offsets[index + 1]), targets),
      );
      squaredError(tape, output, stackRows(aims).data);
    });
}

/** One sentence's targets, with their pitch moved most of the way to the output's level. */
function towardsLevelOf(output: Matrix, targets: Matrix): Matrix {
  const isPitch = (at: number): boolean => at % targets.columns < pointsPerPhone;
  const error =
    mean(range(targets.data.length).filter(isPitch), (at) => output.data[at] - targets.data[at]) ?? 0;
  return {
    ...targets,
    data: targets.data.map((value, at) => (isPitch(at) ? value + forgivenLevelShare * error : value)),
  };
}
