import { it } from 'vitest';
import { loadModel } from '../../../src/analyses/classify/model';
import { formatWeights } from '../../../src/formats/weights';
import { trainSvm } from '../../../src/learn/svm';
import { matrixFromRows } from '../../../src/numeric/matrix';
import { createFiles } from '../../../src/runtime/files';
import { fuzz } from '../../support/fuzz';

it('a damaged model file gives a model or a clear error', () => {
  const svm = trainSvm(matrixFromRows([[0], [1], [4], [5]]), [0, 0, 1, 1], 2);
  const head = {
    version: 1,
    method: 'svm',
    target: 'a',
    labels: ['x', 'y'],
    sharpness: 1,
    storedContours: false,
  };
  const model = { ...head, absolute: svm, relative: svm };
  return fuzz([formatWeights(model)], (bytes) => loadModel(createFiles(), { path: 'model.json', bytes }));
});
