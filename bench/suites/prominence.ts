// The context encoders and the predictor on another task: two-way prominence in the Helsinki Prosody Corpus.
import { join } from 'node:path';
import { mean, rollup } from 'd3-array';
import {
  applyPredictor,
  memberCount,
  trainPredictor,
} from '../../src/analyses/word-prosody/models/predictor';
import type { ContextEncoder } from '../../src/analyses/word-prosody/settings';
import { encodeText } from '../../src/analyses/word-prosody/text/encode';
import { createCache } from '../../src/runtime/cache';
import { jobContext } from '../../test/support/context';
import { readHelsinki, type ProminenceSentence } from '../support/helsinki';

const read = (data: string) =>
  ['dev', 'test'].map((part) => readHelsinki(join(data, 'helsinki', `${part}.txt`)));

/** For choosing settings. Dev and test share no reader, so every fourth reader of dev stands in for test. */
function splitDev(data: string): ProminenceSentence[][] {
  const [dev] = read(data);
  const readers = [...new Set(dev.map(({ reader }) => reader))];
  return [false, true].map((isTest) =>
    dev.filter(({ reader }) => (readers.indexOf(reader) % 4 === 0) === isTest),
  );
}

function report(name: string, words: { prominence: number }[], guesses: ArrayLike<number>): void {
  const hits = words.flatMap(({ prominence }, word) =>
    Number.isNaN(prominence) ? [] : [Number(prominence === Number(guesses[word] >= 0.5))],
  );
  console.log(`${name}: ${(100 * mean(hits)).toFixed(2)}% of ${hits.length} test words`);
}

const withEncoders =
  (encoders: ContextEncoder[], split = read) =>
  async (data: string) => {
    const [dev, test] = split(data);
    const context = jobContext({ cache: createCache() });
    const encode = (texts: typeof dev) =>
      encodeText(texts, { encoders, allowDownload: true }, context, () => undefined);
    const labels = Float32Array.from(
      dev.flatMap(({ words }) => words),
      (word) => word.prominence,
    );
    const training = {
      text: await encode(dev),
      targets: { rows: labels.length, columns: 1, data: labels },
      folds: dev.map((_, sentence) => sentence % memberCount),
      seed: 0,
    };
    const predictor = await trainPredictor(training, context.pool);
    const guesses = applyPredictor(
      predictor,
      await encode(test),
      test.map(() => -1),
      1,
    );
    report(
      encoders.join(' + '),
      test.flatMap(({ words }) => words),
      guesses.data,
    );
  };

export const parts = {
  async majority(data: string) {
    const [dev, test] = read(data).map((sentences) => sentences.flatMap(({ words }) => words));
    const shares = rollup(
      dev,
      (same) => mean(same, (word) => word.prominence),
      (word) => word.bare,
    );
    report(
      'commonest label of each word',
      test,
      test.map(({ bare }) => shares.get(bare) ?? 1),
    );
  },
  syntax: withEncoders(['syntax']),
  bert: withEncoders(['bert']),
  both: withEncoders(['syntax', 'bert']),
  wider: withEncoders(['syntax', 'bert', 'neighbours']),
  development: withEncoders(['syntax', 'bert'], splitDev),
};
