import * as z from 'zod';
import { scalingSchema } from '../../../formats/weights';
import { weightsSchema } from '../../../learn/network/network';
import type { Matrix } from '../../../numeric/matrix';
import type { Ragged } from '../../../numeric/ragged';
import { applyScaling, type Scaling } from '../../../numeric/standardise';
import { contextEncoders } from '../settings';
import { frameColumns } from '../speech/frames';
import type { Prosody } from '../speech/prosody';
import type { Sentence } from '../speech/sentences';
import { frameMatrix, ProsodyAutoencoder } from './autoencoder';
import { phoneInputs } from './phone-inputs';
import { memberCount, predictorSchema } from './predictor';
import { prosodyOf } from './targets';

export const contextModelSchema = z.object({
  encoders: z.array(z.enum(contextEncoders)),
  symbols: z.array(z.string()),
  frameScaling: scalingSchema.refine(({ means }) => means.length === frameColumns),
  unitSemitones: z.number().positive(),
  autoencoder: weightsSchema,
  baseline: weightsSchema,
  predictor: predictorSchema,
  /** The fold of each text that was learnt from, by its hash. */
  folds: z.record(
    z.string(),
    z
      .int()
      .min(0)
      .max(memberCount - 1),
  ),
});
export type ContextModel = z.infer<typeof contextModelSchema>;

export type FirstStage = Omit<ContextModel, 'encoders' | 'predictor'>;

export function scaleFrames(frames: Ragged, scaling: Scaling): Ragged {
  return { ...frames, values: applyScaling(frameMatrix(frames), scaling).data };
}

/** Stage 1, ready to use. */
export class ProsodyCoder {
  private readonly autoencoder: ProsodyAutoencoder;
  private readonly baseline: ProsodyAutoencoder;

  constructor(private readonly model: FirstStage) {
    [this.autoencoder, this.baseline] = [model.autoencoder, model.baseline].map((weights) => {
      const loaded = new ProsodyAutoencoder(model.symbols.length);
      loaded.network.load(weights);
      return loaded;
    });
  }

  /** A row for each word. */
  embed(frames: Ragged): Matrix {
    const scaled = scaleFrames(frames, this.model.frameScaling);
    return this.autoencoder.network.predict((tape) => this.autoencoder.encode(tape, [scaled]).means);
  }

  /** Without embeddings, the baseline answers. */
  speak(sentence: Sentence, embeddings?: Matrix): Prosody {
    const decoder = embeddings ? this.autoencoder : this.baseline;
    const phones = phoneInputs(sentence, this.model.symbols);
    return prosodyOf(
      decoder.network.predict((tape) => decoder.decode(tape, [phones], embeddings)),
      phones.words,
      this.model.unitSemitones,
    );
  }
}
