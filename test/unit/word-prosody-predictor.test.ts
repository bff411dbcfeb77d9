import { expect, it } from 'vitest';
import {
  applyPredictor,
  memberCount,
  trainPredictor,
} from '../../src/analyses/word-prosody/models/predictor';
import { encodeText } from '../../src/analyses/word-prosody/text/encode';
import { createRandom } from '../../src/numeric/random';
import { jobContext } from '../support/context';

const context = jobContext();
const encode = (sentences: string[][]) =>
  encodeText(
    sentences.map((words) => ({ speaker: '', words: words.map((spelling) => ({ spelling })) })),
    { encoders: [] },
    context,
    () => undefined,
  );

async function train(sentences: string[][], folds: number[]) {
  const data = Float32Array.from(sentences.flat(), (word) => Number(word === 'not'));
  const targets = { rows: data.length, columns: 1, data };
  return trainPredictor({ text: await encode(sentences), targets, folds, seed: 0 }, context.pool);
}

it('tells words apart that differ only in spelling, and learns none from held-out sentences', async () => {
  const random = createRandom(0);
  const lessons = Array.from({ length: 100 }, () => random.shuffle(['not', 'the', 'and']));
  const predictor = await train(
    [...lessons, ['new', 'new', 'new']],
    [...lessons.map((_, index) => index % memberCount), -1],
  );
  expect(predictor.vocabulary.toSorted()).toEqual(['and', 'not', 'the']);
  const { data } = applyPredictor(predictor, await encode([['the', 'not', 'and']]), [-1], 1);
  expect([...data].map((value) => value > 0.5)).toEqual([false, true, false]);
});

it('trains when no word is frequent enough for a vector', async () => {
  const predictor = await train([['a'], ['b'], ['c'], ['d'], ['not']], [0, 1, 2, 3, 4]);
  expect(predictor.vocabulary).toEqual([]);
  expect(applyPredictor(predictor, await encode([['not']]), [-1], 1).data[0]).not.toBeNaN();
});
