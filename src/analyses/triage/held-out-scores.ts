import { mean, sum } from 'd3-array';
import { shareInterval, type Interval } from '../../learn/evaluation/intervals';
import { evaluate } from '../../learn/evaluation/scores';
import type { Examples } from './fit';
import { classOf } from './ratings';

export interface ArousalScores {
  /** On held-out segments, high against low at a score of a half. */
  uar?: number;
  /** The share of held-out pairs that are ordered rightly. */
  pairAccuracy?: number;
  testedSegments: number;
  testedPairs: number;
  intervals: { uar?: Interval; pairAccuracy?: Interval };
}

/** Each fold's model gives the `scores` of all items, and has not seen those in `test`. */
export function scoreHeldOut(
  { ratings, answers }: Examples,
  folds: readonly { test: number[]; scores: number[] }[],
): ArousalScores {
  const [truth, predicted, orders]: number[][] = [[], [], []];
  const ordersOfAnswers = answers.map((): number[] => []);
  let independentPairs = 0;
  for (const { test, scores } of folds) {
    const order = (higher: number, lower: number): number =>
      (1 + Math.sign(scores[higher] - scores[lower])) / 2;
    const [lows, highs] = [0, 1].map((label) => test.filter((item) => classOf(ratings[item]) === label));
    for (const item of [...lows, ...highs]) {
      truth.push(classOf(ratings[item]));
      predicted.push(Number(scores[item] > 0.5));
    }
    for (const high of highs) for (const low of lows) orders.push(order(high, low));
    // Pairs that share a segment tell at least as much as this many that share none (Birnbaum and Klose 1957).
    independentPairs += Math.min(lows.length, highs.length);
    // Few answers have both segments in one fold, so an answer is tested if either is held out, and counts once.
    const isHeldOut = new Set(test);
    answers.forEach(([higher, lower], answer) => {
      if (isHeldOut.has(higher) || isHeldOut.has(lower)) ordersOfAnswers[answer].push(order(higher, lower));
    });
  }
  const answered = ordersOfAnswers.flatMap((own) => mean(own) ?? []);
  const testedPairs = orders.length + answered.length;
  const pairAccuracy = testedPairs > 0 ? (sum(orders) + sum(answered)) / testedPairs : undefined;
  const evaluation = new Set(truth).size === 2 ? evaluate(['low', 'high'], truth, predicted) : undefined;
  return {
    uar: evaluation?.uar,
    pairAccuracy,
    testedSegments: truth.length,
    testedPairs,
    intervals: {
      uar: evaluation?.intervals.uar,
      pairAccuracy:
        pairAccuracy === undefined
          ? undefined
          : shareInterval(pairAccuracy, independentPairs + answered.length),
    },
  };
}
