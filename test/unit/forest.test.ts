import { describe, expect, it } from 'vitest';
import { bestClasses } from '../../src/learn/classifier';
import { evaluate } from '../../src/learn/evaluation/scores';
import { forestSchema, predictForest } from '../../src/learn/forest/forest';
import { trainForest } from '../../src/learn/forest/train';
import { matrixFromRows } from '../../src/numeric/matrix';
import { createRandom } from '../../src/numeric/random';
import { jobContext } from '../support/context';

/** The class is the exclusive or of the signs of the first two features. The others are noise. */
function examples(seed: number, count = 600) {
  const { normal } = createRandom(seed);
  const rows = Array.from({ length: count }, () => Array.from({ length: 5 }, normal));
  const classes = Int32Array.from(rows, ([x, y]) => Number(x * y > 0));
  return { features: matrixFromRows(rows), targets: { classes, classCount: 2 } };
}

const accuracy = (votes, { classes }) => evaluate(['0', '1'], classes, bestClasses(votes)).accuracy;

describe('a forest', () => {
  const train = examples(1);
  const test = examples(2);

  it.each(['forest', 'extra', 'bagging'] as const)('learns an interaction by %s', async (method) => {
    const trained = await trainForest(train.features, train.targets, jobContext(), { method, treeCount: 60 });
    expect(accuracy(predictForest(trained.forest, test.features), test.targets)).toBeGreaterThan(0.88);
    expect(accuracy(trained.outOfBag(), train.targets)).toBeGreaterThan(0.85);
    const [x, y, ...noise] = trained.importances;
    expect(Math.min(x, y)).toBeGreaterThan(Math.max(...noise));
  });

  it.each(['forest', 'extra'] as const)(
    'is at chance out of bag on unrelated labels by %s',
    async (method) => {
      const trained = await trainForest(train.features, test.targets, jobContext(), {
        method,
        treeCount: 60,
      });
      expect(accuracy(predictForest(trained.forest, train.features), test.targets)).toBeGreaterThan(0.98);
      expect(accuracy(trained.outOfBag(), test.targets)).toBeLessThan(0.58);
    },
  );

  it.each(['forest', 'extra'] as const)('learns from a value being missing by %s', async (method) => {
    const rows = Array.from({ length: 60 }, (_, row) => [row % 2 ? NaN : row]);
    const targets = { classes: Int32Array.from(rows, (_, row) => row % 2), classCount: 2 };
    const { forest } = await trainForest(matrixFromRows(rows), targets, jobContext(), { method });
    expect([...bestClasses(predictForest(forest, matrixFromRows([[NaN], [-5], [99]])))]).toEqual([1, 0, 0]);
  });

  it.each(['forest', 'extra'] as const)(
    'tells apart both values of a flag and its absence by %s',
    async (method) => {
      const kinds = [[0], [1], [NaN]];
      const rows = Array.from({ length: 60 }, (_, row) => kinds[row % 3]);
      const targets = { classes: Int32Array.from(rows, (_, row) => row % 3), classCount: 3 };
      const { forest } = await trainForest(matrixFromRows(rows), targets, jobContext(), { method });
      expect([...bestClasses(predictForest(forest, matrixFromRows(kinds)))]).toEqual([0, 1, 2]);
    },
  );

  it('gives the class shares when nothing tells the rows apart', async () => {
    const targets = { classes: Int32Array.of(0, 0, 0, 1), classCount: 2 };
    const { forest } = await trainForest(matrixFromRows([[1], [1], [1], [1]]), targets, jobContext());
    expect(predictForest(forest, matrixFromRows([[1]])).data[0]).toBeCloseTo(0.75, 1);
  });

  it('survives JSON, and is refused if a tree loops', async () => {
    const { forest } = await trainForest(train.features, train.targets, jobContext(), { treeCount: 5 });
    const saved = JSON.parse(JSON.stringify(forest));
    expect(forestSchema.parse(saved)).toEqual(forest);
    saved.trees[0].children[0] = 0;
    expect(forestSchema.safeParse(saved).success).toBe(false);
  });
});
