import { describe, expect, it } from 'vitest';
import { formatEvaluation } from '../../src/cli/evaluation-report';
import { groupFolds, outOfFold, stratifiedFolds } from '../../src/learn/evaluation/folds';
import { evaluate } from '../../src/learn/evaluation/scores';
import { matrixFromRows } from '../../src/numeric/matrix';

describe('folds', () => {
  const groups = [...'aabbbcdd'];

  it.each([Infinity, 2])('never train on a tested group, with at most %d folds', (most) => {
    const folds = groupFolds(groups, most);
    expect(folds).toHaveLength(Math.min(most, 4));
    expect(folds.flatMap(({ test }) => test).sort()).toEqual([...groups.keys()]);
    for (const { train, test } of folds) {
      expect(train.filter((row) => test.some((other) => groups[other] === groups[row]))).toEqual([]);
    }
  });

  it('refuse a single group', () => {
    expect(() => groupFolds(['a', 'a'])).toThrow(/two groups/);
  });

  it('spread a rare class evenly', () => {
    const classes = Array.from({ length: 50 }, (_, row) => Number(row < 5));
    for (const { test } of stratifiedFolds(classes, 5, 1)) {
      expect([test.length, test.filter((row) => classes[row] === 1).length]).toEqual([10, 1]);
    }
  });

  it('give scores back in the order of the examples', async () => {
    const scores = await outOfFold(groupFolds(groups), ({ test }) =>
      matrixFromRows(test.map((row) => [row])),
    );
    expect([...scores.data]).toEqual([...groups.keys()]);
  });
});

describe('scores', () => {
  const evaluation = evaluate(['a', 'b', 'unused'], [0, 0, 0, 0, 1], [0, 0, 0, 1, 1]);

  it('average over the labels that occur', () => {
    expect(evaluation).toMatchObject({ accuracy: 0.8, uar: 0.875, baseline: 0.8 });
    expect(evaluation.macroF1).toBeCloseTo((6 / 7 + 2 / 3) / 2);
    expect(evaluation.confusion[0]).toEqual([3, 1, 0]);
  });

  it('print as aligned text', () => {
    expect(formatEvaluation(evaluation)).toMatch(/^b +1 +50\.0% +100\.0% +20\.7% to 100\.0% +0\.667$/m);
  });
});

it('shows what a label with one stray example does to the means over labels', () => {
  const common = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1];
  const report = formatEvaluation(evaluate(['H*', 'L*', 'H*L'], [...common, 2], [...common, 0]));
  expect(report).toMatch(
    /Macro F1 +0\.636 +0\.500 to 0\.932\n\n.*Without H\*L \(1 example\), they are 100\.0% and 0\.955/,
  );
  expect(report).toMatch(/Label +Support[^]*\nH\*L +1 /);
  expect(formatEvaluation(evaluate(['H*', 'L*'], common, common))).not.toContain('Without');
});
