import { maxIndex, mean, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { formatWeights } from '../../src/formats/weights';
import { svmProbabilities, svmSchema, trainSvm } from '../../src/learn/svm';
import { matrixFromRows, matrixRow, type Matrix } from '../../src/numeric/matrix';
import { createRandom } from '../../src/numeric/random';

/** Three rings around one centre, which no straight line can part. */
function rings(count: number, blur: number, seed: number) {
  const random = createRandom(seed);
  const labels = range(count).map((row) => row % 3);
  const points = labels.map((label) => {
    const angle = 2 * Math.PI * random.uniform();
    const radius = 1 + label + blur * random.normal();
    return [radius * Math.cos(angle), 100 * radius * Math.sin(angle)];
  });
  return { features: matrixFromRows(points), labels };
}

const accuracy = (probabilities: Matrix, labels: number[]) =>
  mean(labels, (label, row) => Number(maxIndex(matrixRow(probabilities, row)) === label));

describe('the support vector machine', () => {
  const [train, test] = [1, 2].map((seed) => rings(300, 0.1, seed));

  it('parts rings, and not shuffled labels', () => {
    const score = (labels: number[]) =>
      accuracy(
        svmProbabilities(trainSvm(train.features, labels, 3, { cost: 10 }), test.features),
        test.labels,
      );
    expect(score(train.labels)).toBeGreaterThan(0.97);
    expect(score(createRandom(1).shuffle([...train.labels]))).toBeLessThan(0.6);
  });

  it('is as sure as it is right', () => {
    const [blurred, fresh] = [3, 4].map((seed) => rings(600, 0.5, seed));
    const probabilities = svmProbabilities(trainSvm(blurred.features, blurred.labels, 3), fresh.features);
    const confidence = mean(fresh.labels, (_, row) => Math.max(...matrixRow(probabilities, row)));
    expect(Math.abs(confidence - accuracy(probabilities, fresh.labels))).toBeLessThan(0.07);
  });

  it('copes with a class of one row, and one of none', () => {
    const svm = trainSvm(matrixFromRows([[0], [0.1], [5]]), [0, 0, 2], 3);
    expect(accuracy(svmProbabilities(svm, matrixFromRows([[0], [5]])), [0, 2])).toBe(1);
  });

  it('comes back from its file unchanged', () => {
    const svm = trainSvm(train.features, train.labels, 3);
    expect(svmSchema.parse(JSON.parse(formatWeights({ version: 1, ...svm })))).toEqual(svm);
  });
});
