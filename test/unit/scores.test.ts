import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { opinionColumns } from '../../src/analyses/triage/columns';
import { scoreHeldOut } from '../../src/analyses/triage/held-out-scores';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { byRecording, groupingBy, planHoldOut } from '../../src/learn/evaluation/hold-out';
import { shareInterval } from '../../src/learn/evaluation/intervals';
import { evaluate } from '../../src/learn/evaluation/scores';
import { formatModel, modelOutput, openModel } from '../../src/learn/model';
import { createRandom } from '../../src/numeric/random';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

const corpusOf = (text: string) => parseCorpus(Buffer.from(text), 'data.csv');

test("an interval is Wilson's, as in Newcombe's (1998) examples", () => {
  expect(shareInterval(81 / 263, 263).map((end) => end.toFixed(4))).toEqual(['0.2553', '0.3662']);
  expect(shareInterval(0, 20).map((end) => end.toFixed(4))).toEqual(['0.0000', '0.1611']);
});

test('the intervals hold the true scores about 95 times in 100', () => {
  const random = createRandom(1);
  const truth = Array.from({ length: 60 }, (_, at) => Number(at < 15));
  // Recalls of 0.9 and 0.6 give F1 of 81/91.5 and 18/28.5.
  const scores = { accuracy: 0.825, uar: 0.75, macroF1: (81 / 91.5 + 18 / 28.5) / 2 };
  const runs = Array.from({ length: 1000 }, () => {
    const predicted = truth.map((own) => (random.below(10) < [9, 6][own] ? own : 1 - own));
    return evaluate(['a', 'b'], truth, predicted).intervals;
  });
  for (const [name, score] of Object.entries(scores)) {
    const held = runs.filter((run) => run[name][0] <= score && score <= run[name][1]).length;
    expect(held, name).toBeGreaterThan(880);
    expect(held, name).toBeLessThan(995);
  }
});

test('two right pairs count once each, and leave much doubt', () => {
  const answers: [number, number][] = [
    [1, 0],
    [3, 2],
  ];
  const folds = [
    [0, 2],
    [1, 3],
  ].map((test) => ({ test, scores: [0, 1, 0, 1] }));
  const judged = scoreHeldOut({ items: [], groups: [], ratings: [NaN, NaN, NaN, NaN], answers }, folds);
  expect(judged).toMatchObject({ pairAccuracy: 1, testedPairs: 2 });
  expect(judged.intervals.pairAccuracy[0]).toBeCloseTo(0.342, 3);
});

test('speakers are held out, or else recordings, or else rows', () => {
  const heldOutBy = (...lines: string[]) => {
    const [corpus, rows] = [corpusOf(['file,speaker', ...lines].join('\n')), [0, 1, 2]];
    const groupings = [groupingBy(corpus, 'speaker', rows), ...byRecording(corpus, rows)];
    return planHoldOut(groupings, { classes: [0, 1, 0], seed: 0 }).by?.name;
  };
  expect(heldOutBy('a,x', 'a,x', 'b,y')).toBe('speaker');
  expect(heldOutBy('a,x', 'a,x ', 'b,x')).toBe('file');
  expect(heldOutBy('a,x', 'b,x', 'c,x')).toBeUndefined();
});

test('an annotator who has not begun does not stop the training of arousal', () => {
  const corpus = corpusOf('file,label_ana,label_ana_order,label_bo_order\na,high,1,2\nb,low,2,1\n');
  expect(opinionColumns(corpus)).toEqual(['label_ana']);
});

test('a model shows on any machine whether it was changed, and one from a later version is refused', async () => {
  const { files, outputs } = jobContext();
  const text = formatModel(
    'classifier',
    { labels: ['a'], bias: Float32Array.of(1) },
    { seed: 0, madeFrom: '' },
  );
  const path = join(folderWith({ 'model.json': text.replace('\n', '\r\n') }), 'model.json');
  await outputs.check([modelOutput(path)]);
  writeFileSync(path, text.replace('["a"]', '["b"]'));
  await expect(outputs.check([modelOutput(path)])).rejects.toThrow('has been changed');
  writeFileSync(path, text.replace('"version":2', '"version":3'));
  await expect(openModel(files, { path }, 'classifier')).rejects.toThrow('later version');
});
