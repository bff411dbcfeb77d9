// Features and settings were chosen on Derry's `developmentSpeakers` and on ToDI's items with even numbers.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { range } from 'd3-array';
import workerpool from 'workerpool';
import { crossValidate, scoreTrials } from '../../src/analyses/accents/evaluate';
import { syllableFeatures } from '../../src/analyses/accents/features';
import { readFolder, type FolderSource } from '../../src/analyses/accents/syllable-set';
import { toneExamples } from '../../src/analyses/accents/model';
import type { Split } from '../../src/analyses/accents/settings';
import { formatEvaluation } from '../../src/cli/evaluation-report';
import { percent } from '../../src/base/display-text';
import { bestClasses, selectTargets } from '../../src/learn/classifier';
import { evaluate } from '../../src/learn/evaluation/scores';
import { predictForest } from '../../src/learn/forest/forest';
import { trainForest } from '../../src/learn/forest/train';
import { matrixFromRows, matrixRow, selectRows } from '../../src/numeric/matrix';
import { createServices, runJob } from '../../src/runtime/run-job';
import { tunemap } from '../../test/support/cli';
import { folderWith } from '../../test/support/folders';
import { environment, timed } from '../support/measure';
import { runPeer } from '../support/python';
import { labelledTodi } from '../support/todi';

const developmentSpeakers = ['F12', 'F5', 'M4', 'M8'];

const derry = (data: string): FolderSource => ({
  folder: join(data, 'derry'),
  inputs: { syllables: 'syllable', speaker: '^([^_]+)_' },
  labels: { accents: 'phono', boundaries: 'rhythmic', labelMap: join(data, 'derry/label-map.csv') },
});

/** A job's context with new workers, for calling parts of a job. */
async function withWorkers<Result>(work: (context: any) => Promise<Result>): Promise<Result> {
  const size = availableParallelism();
  const workers = workerpool.pool(environment.workerPath, { maxWorkers: size, workerType: 'thread' });
  const run = (task, input) => workers.exec('runTask', [environment, 'accents', task.name, input]);
  try {
    return await work({
      ...createServices(environment),
      pool: { size, run },
      seed: 0,
      progress: () => undefined,
    });
  } finally {
    await workers.terminate(true);
  }
}

function report(source: FolderSource, split: Split, isDevelopment: (recording) => boolean): Promise<void> {
  return withWorkers(async (context) => {
    const material = await readFolder(source, context);
    for (const examples of toneExamples(material)) {
      const { trials } = await crossValidate(material, examples, { split }, context);
      const part = (wanted: boolean) =>
        trials.filter(({ row }) => isDevelopment(material.recordings[row]) === wanted);
      const rows = Object.entries({ all: trials, development: part(true), 'held out': part(false) }).flatMap(
        ([name, own]) =>
          Object.entries(scoreTrials(examples.kind, own))
            .filter(([, scores]) => scores)
            .map(([unit, { count, accuracy, baseline, macroF1, classes }]) => {
              const common = classes.filter((one) => one.count > 1);
              return {
                part: `${examples.kind}, ${name}, ${unit}`,
                count,
                right: percent(accuracy),
                commonest: percent(baseline),
                macroF1: macroF1.toFixed(3),
                'without labels used once': (
                  common.reduce((sum, { f1 }) => sum + f1, 0) / common.length
                ).toFixed(3),
              };
            }),
      );
      console.table(rows);
      const { stressed, words } = scoreTrials(examples.kind, trials);
      console.log(formatEvaluation(stressed ?? words));
    }
  });
}

const isDevelopmentSpeaker = ({ speaker }) => developmentSpeakers.includes(speaker);

export const parts = {
  derry: (data: string) => report(derry(data), 'speaker', isDevelopmentSpeaker),

  sentences: (data: string) => report(derry(data), 'sentence', isDevelopmentSpeaker),

  todi(data: string) {
    const inputs = { syllables: 'vp', words: 'words' };
    const labels = { accents: 'accents', boundaries: 'boundaries' };
    return report({ folder: labelledTodi(data), inputs, labels }, 'sentence', ({ file }) =>
      /[02468]\./.test(file),
    );
  },

  /** On Derry's syllables, with the workers' start counted, and again once they are up. */
  async forest(data: string) {
    const material = await withWorkers((context) => readFolder(derry(data), context));
    const { values } = syllableFeatures(material.syllables, []);
    const [{ rows, targets }] = toneExamples(material);
    const table = matrixFromRows(
      rows.map((row, example) => [...matrixRow(values, row), targets.classes[example]]),
    );
    const features = selectRows(values, rows);
    const [train, test] = [false, true].map((isTest) =>
      range(rows.length).filter((row) => row > 0.85 * rows.length === isTest),
    );
    const paths = [train, test].map((examples) => {
      const path = join(folderWith(), 'table.bin');
      writeFileSync(path, selectRows(table, examples).data);
      return path;
    });
    const treeCount = 200;
    const peer = runPeer('forest.py', ['scikit-learn'], [...paths, String(table.columns), String(treeCount)]);
    const results = [];
    for (const method of ['forest', 'extra'] as const) {
      const [{ result, seconds }, again] = await withWorkers(async (context) => {
        const [examples, own] = [selectRows(features, train), selectTargets(targets, train)];
        const grow = () => timed(() => trainForest(examples, own, context, { method, treeCount }));
        return [await grow(), await grow()];
      });
      const guesses = bestClasses(predictForest(result.forest, selectRows(features, test)));
      results.push({
        method,
        seconds: seconds.toFixed(2),
        right: percent(evaluate(targets.names, selectTargets(targets, test).classes, guesses).accuracy),
        'scikit-learn': peer[method].seconds.toFixed(2),
        'its right': percent(peer[method].accuracy),
        ratio: (peer[method].seconds / seconds).toFixed(1),
        again: again.seconds.toFixed(2),
        'its ratio': (peer[method].seconds / again.seconds).toFixed(1),
      });
    }
    console.log(`${train.length} rows, ${features.columns} features, ${treeCount} trees`);
    console.table(results);
  },

  /** The whole command, from audio and phones, with nothing cached. */
  async hour(data: string) {
    const [folder, model] = [folderWith(), join(folderWith(), 'model.json')];
    await runJob(environment, 'accents.trainTones', { ...derry(data), out: model });
    for (const copy of range(4)) {
      for (const part of ['audio', 'textgrid'])
        cpSync(join(data, 'arctic', part), join(folder, `copy-${copy}`), { recursive: true });
    }
    const out = join(folder, 'labels.csv');
    const options = [
      '--model',
      model,
      '--words',
      'words',
      '--phones',
      'phones',
      '--speaker',
      'copy-\\d',
      '--out',
      out,
    ];
    const { seconds } = await timed(() => tunemap(['accents', 'predict', folder, ...options]));
    const lines = readFileSync(out, 'utf8').trim().split('\n').slice(1);
    const ends = new Map(lines.map((line) => line.split(',')).map(([file, , end]) => [file, Number(end)]));
    const minutes = [...ends.values()].reduce((sum, end) => sum + end) / 60;
    console.table([{ minutes: minutes.toFixed(0), syllables: lines.length, seconds: seconds.toFixed(1) }]);
  },
};
