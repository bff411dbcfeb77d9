import { defineTask } from '../../base/pool';
import { trainRanker, type Pair } from '../../learn/ranker';
import { trainSvm } from '../../learn/svm';
import { matrixFromRows, type Matrix } from '../../numeric/matrix';
import { createRandom } from '../../numeric/random';
import type { ArousalRecipe } from './features';
import { scorerOf, type ArousalModel, type Method } from './model';
import { classOf, drawPairs } from './ratings';

export interface Examples {
  items: Matrix[];
  /** From 0 to 1, or NaN for an item that is only in answers. */
  ratings: number[];
  answers: Pair[];
  /** The speaker or recording of each item. */
  groups: readonly string[];
}

export interface FitInput {
  method: Method;
  features: ArousalRecipe['features'];
  examples: Examples;
  /** The items to learn from, and those to score afterwards. */
  train: number[];
  test: number[];
  unlabelled: Matrix[];
  ladder: boolean;
  adversary: boolean;
  seed: number;
}

/** Undefined if the items to learn from do not differ in arousal. */
export const fitTask = defineTask('triage.fit', (input: FitInput) => {
  const model = input.method === 'svm' ? fitSvm(input) : fitRanker(input);
  if (!model) return undefined;
  const score = scorerOf(model);
  return { model, scores: input.test.map((item) => score(input.examples.items[item])) };
});

function fitSvm({
  examples: { items, ratings, groups },
  train,
  features,
}: FitInput): ArousalModel | undefined {
  const known = train.filter((item) => classOf(ratings[item]) >= 0);
  const classes = known.map((item) => classOf(ratings[item]));
  if (new Set(classes).size < 2) return undefined;
  const svm = trainSvm(matrixFromRows(known.map((item) => items[item].data)), classes, 2, {
    groups: known.map((item) => groups.indexOf(groups[item])),
  });
  return {
    method: features === 'acoustic' ? 'svm' : 'wav2vec2-svm',
    labels: ['low', 'high'],
    absolute: svm,
  };
}

function fitRanker({
  examples: { items, ratings, answers },
  train,
  features,
  unlabelled,
  ...options
}: FitInput): ArousalModel | undefined {
  const isKnown = new Set(train);
  const pairs = [
    ...drawPairs(ratings, train, createRandom(options.seed)),
    ...answers.filter((pair) => pair.every((item) => isKnown.has(item))),
  ];
  if (pairs.length === 0) return undefined;
  return {
    method: 'ranker',
    features,
    ranker: trainRanker({ items, pairs, unlabelled }, options),
  };
}
