import { InputError } from '../../../base/errors';
import { hashOf, hashOfParts } from '../../../base/hash';
import type { JobContext } from '../../../base/job';
import { runAll } from '../../../base/pool';
import { foldName } from '../../../formats/fold-name';
import { stackRows } from '../../../numeric/matrix';
import { createRandom } from '../../../numeric/random';
import { fitScaling } from '../../../numeric/standardise';
import type { ContextEncoder } from '../settings';
import type { SpokenSentence } from '../speech/read';
import type { Sentence } from '../speech/sentences';
import type { EncodedText } from '../text/encode';
import { frameMatrix, trainAutoencoder } from './autoencoder';
import { ProsodyCoder, scaleFrames, type ContextModel, type FirstStage } from './model';
import { phoneInputs, symbolsOf } from './phone-inputs';
import { memberCount, trainPredictor } from './predictor';
import { pitchUnitOf, targetsOf } from './targets';

/** The same for every reading of the same words. */
function textHash({ words }: Sentence): string {
  const text = words.map(({ label }) => foldName(label)).join(' ');
  return hashOf(text).slice(0, 12);
}

/** Deals the texts out to the predictor's folds, but for a share that is held out with all its readings. */
export function dealFolds(
  sentences: readonly Sentence[],
  heldOutShare: number,
  seed: number,
): ContextModel['folds'] {
  const hashes = createRandom(seed).shuffle([...new Set(sentences.map(textHash))].sort());
  const kept = hashes.slice(Math.ceil(heldOutShare * hashes.length));
  if (kept.length < memberCount) {
    throw new InputError(
      `Training needs at least ${memberCount} different sentences besides those held out, and there are ${kept.length}.`,
    );
  }
  return Object.fromEntries(kept.map((hash, index) => [hash, index % memberCount]));
}

/** -1 for a sentence that was not learnt from. */
export function foldOf({ folds }: Pick<ContextModel, 'folds'>, sentence: Sentence): number {
  return folds[textHash(sentence)] ?? -1;
}

export function hashOfSentences(sentences: readonly SpokenSentence[]): string {
  return hashOfParts(sentences.flatMap((sentence) => [textHash(sentence), sentence.frames.values]));
}

function exampleOf(
  sentence: SpokenSentence,
  { symbols, unitSemitones }: Pick<FirstStage, 'symbols' | 'unitSemitones'>,
) {
  return { phones: phoneInputs(sentence, symbols), targets: targetsOf(sentence.prosody, unitSemitones) };
}

export async function trainFirstStage(
  all: readonly SpokenSentence[],
  folds: ContextModel['folds'],
  { pool, seed }: JobContext<never>,
  onProgress?: (fraction: number) => void,
): Promise<FirstStage> {
  const sentences = all.filter((sentence) => foldOf({ folds }, sentence) >= 0);
  const symbols = symbolsOf(sentences);
  const frameScaling = fitScaling(stackRows(sentences.map(({ frames }) => frameMatrix(frames))));
  const unitSemitones = pitchUnitOf(sentences.map(({ prosody }) => prosody));
  const examples = sentences.map((sentence) => ({
    ...exampleOf(sentence, { symbols, unitSemitones }),
    frames: scaleFrames(sentence.frames, frameScaling),
  }));
  const training = { examples, symbolCount: symbols.length, seed };
  const both = [true, false].map((withEmbeddings) => ({ ...training, withEmbeddings }));
  const [autoencoder, baseline] = await runAll(pool, trainAutoencoder, both, onProgress);
  return { symbols, frameScaling, unitSemitones, folds, autoencoder, baseline };
}

export async function trainSecondStage(
  first: FirstStage,
  sentences: readonly SpokenSentence[],
  { text, encoders }: { text: EncodedText; encoders: ContextEncoder[] },
  { pool, seed }: JobContext<never>,
  onProgress?: (fraction: number) => void,
): Promise<ContextModel> {
  const coder = new ProsodyCoder(first);
  const targets = stackRows(sentences.map(({ frames }) => coder.embed(frames)));
  const folds = sentences.map((sentence) => foldOf(first, sentence));
  const examples = sentences.map((sentence) => exampleOf(sentence, first));
  const decoding = { symbolCount: first.symbols.length, weights: first.autoencoder, examples };
  return {
    ...first,
    encoders,
    predictor: await trainPredictor({ text, targets, folds, seed, decoding }, pool, onProgress),
  };
}
