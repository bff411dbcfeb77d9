import { mean } from 'd3-array';
import { rowRange } from '../../../numeric/linear';
import type { Matrix } from '../../../numeric/matrix';
import type { System } from '../settings';
import type { Prosody } from '../speech/prosody';
import type { SpokenSentence } from '../speech/read';
import type { Sentence } from '../speech/sentences';
import { offsetsOf, type EncodedText } from '../text/encode';
import { embeddingSize } from './autoencoder';
import { ProsodyCoder, type ContextModel } from './model';
import { applyPredictor } from './predictor';
import { targetsOf } from './targets';
import { foldOf } from './train';

/** Pitch from text is noisy on a small corpus, and errs less when shrunk this far towards the baseline's. */
const pitchShrinkage = 0.3;

/** A row for each word. */
export interface Embeddings {
  spoken: Matrix;
  predicted: Matrix;
}

export interface ModelledSentence extends SpokenSentence {
  isHeldOut: boolean;
  embeddings: Embeddings;
  systems: Record<System, Prosody>;
  /** For each word. */
  surprises: number[];
}

export function applyModel(
  model: ContextModel,
  sentences: readonly SpokenSentence[],
  text: EncodedText,
): ModelledSentence[] {
  const coder = new ProsodyCoder(model);
  const folds = sentences.map((sentence) => foldOf(model, sentence));
  const predicted = applyPredictor(model.predictor, text, folds, embeddingSize);
  return sentences.map((sentence, index) => {
    const embeddings = {
      spoken: coder.embed(sentence.frames),
      predicted: rowRange(predicted, text.offsets[index], text.offsets[index + 1]),
    };
    const systems = predictWithSystems(coder, sentence, embeddings);
    const surprises = surprisesOf(sentence, systems.predicted, model.unitSemitones);
    return { ...sentence, isHeldOut: folds[index] < 0, embeddings, systems, surprises };
  });
}

export function predictWithSystems(
  coder: ProsodyCoder,
  sentence: Sentence,
  { spoken, predicted }: Embeddings,
): Record<System, Prosody> {
  const [baseline, fromText] = [coder.speak(sentence), coder.speak(sentence, predicted)];
  const semitones = fromText.semitones.map(
    (value, at) => value + pitchShrinkage * (baseline.semitones[at] - value),
  );
  return {
    baseline,
    predicted: { ...fromText, semitones },
    oracle: coder.speak(sentence, spoken),
  };
}

/** The root mean square distance from each word's spoken prosody to the predicted, in the decoder's units. */
function surprisesOf(
  { words, prosody }: SpokenSentence,
  predicted: Prosody,
  unitSemitones: number,
): number[] {
  const [spoken, expected] = [targetsOf(prosody, unitSemitones), targetsOf(predicted, unitSemitones)];
  const squares = { ...spoken, data: spoken.data.map((value, at) => (value - expected.data[at]) ** 2) };
  const offsets = offsetsOf(words.map(({ phones }) => phones.length));
  return words.map((_, word) =>
    Math.sqrt(mean(rowRange(squares, offsets[word], offsets[word + 1]).data) ?? 0),
  );
}
