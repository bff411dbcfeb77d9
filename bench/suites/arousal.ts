// Models of arousal on EMO-DB. Anger, fear and happiness count as high.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mean, range } from 'd3-array';
import { chooseRows } from '../../src/analyses/triage/choose';
import { describeRows } from '../../src/analyses/triage/features';
import { fitTask, type Examples } from '../../src/analyses/triage/fit';
import { findSimilar } from '../../src/analyses/triage/likeness';
import { chunkCounts } from '../../src/analyses/triage/model';
import { scoreHeldOut } from '../../src/analyses/triage/held-out-scores';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { formatWav } from '../../src/formats/audio/write';
import { percent } from '../../src/base/display-text';
import { groupFolds } from '../../src/learn/evaluation/folds';
import { createRandom } from '../../src/numeric/random';
import { createServices } from '../../src/runtime/run-job';
import { resample } from '../../src/signal/resample';
import { folderWith } from '../../test/support/folders';
import { load, pathsIn, powerOf, rateHz } from '../support/assemble';
import { environment } from '../support/measure';

const services = createServices(environment);
const context: any = {
  ...services,
  seed: 0,
  progress: () => undefined,
  pool: { size: 1, run: async (task, input) => task.run(input, services) },
};
/** No choice of features or settings was tried on these. */
const untouchedSpeakers = ['10', '12', '14', '15'];
const emotionOf = (name: string) => name[5];
const ratingOf = (name: string) => Number('WAF'.includes(emotionOf(name)));

function corpusOf(names: string[], audio: string) {
  const folder = folderWith({
    'data.csv': `file,speaker\n${names.map((name) => `${name},${name.slice(0, 2)}\n`).join('')}`,
    'tunemap.json': JSON.stringify({ audio }),
  });
  const path = join(folder, 'data.csv');
  return parseCorpus(readFileSync(path), path);
}

const namesIn = (data: string) => pathsIn(data, 'emodb/audio').map((path) => basename(path, '.flac'));

async function examplesOf(
  data: string,
  method: string,
  features,
  audio = join(data, 'emodb/audio'),
): Promise<Examples> {
  const names = namesIn(data);
  const recipe = { features, chunkCount: chunkCounts[method], allowDownload: true };
  const { items } = await describeRows(corpusOf(names, audio), range(names.length), recipe, context);
  return { items, ratings: names.map(ratingOf), answers: [], groups: names.map((name) => name.slice(0, 2)) };
}

/** The held-out speakers are tested in the form that `target` has, which is also the unlabelled data. */
async function crossValidate(source: Examples, target: Examples, folds: number, options) {
  const results = [];
  for (const { train, test } of groupFolds(source.groups, folds)) {
    const items = source.items.map((item, index) => (test.includes(index) ? target.items[index] : item));
    const input = { features: 'acoustic', ladder: false, adversary: false, seed: 0, ...options, train };
    const unlabelled = options.adapts ? test.map((index) => items[index]) : [];
    const { scores } = await context.pool.run(fitTask, {
      ...input,
      examples: { ...source, items },
      test: range(items.length),
      unlabelled,
    });
    results.push({ test, scores });
  }
  return results;
}

async function leaveOneSpeakerOut(data: string, method: string, features: string) {
  const examples = await examplesOf(data, method, features);
  const folds = await crossValidate(examples, examples, Infinity, { method, features });
  const untouched = folds.filter(({ test }) => untouchedSpeakers.includes(examples.groups[test[0]]));
  for (const [name, chosen] of Object.entries({
    'all ten speakers': folds,
    'the four untouched': untouched,
  })) {
    const { uar, pairAccuracy } = scoreHeldOut(examples, chosen);
    console.log(`${method}, ${features}, ${name}: recall ${percent(uar)}, pairs ${percent(pairAccuracy)}`);
  }
  // Each utterance is scored by the model that did not hear its speaker.
  const scores = [];
  for (const fold of folds) for (const item of fold.test) scores[item] = fold.scores[item];
  console.log(
    `  pairs across speakers too: ${percent(scoreHeldOut(examples, [{ test: range(scores.length), scores }]).pairAccuracy)}`,
  );
}

export const parts = {
  svm: (data: string) => leaveOneSpeakerOut(data, 'svm', 'acoustic'),
  /** Downloads the model. */
  wav2vec2: (data: string) => leaveOneSpeakerOut(data, 'svm', 'wav2vec2'),
  ranker: (data: string) => leaveOneSpeakerOut(data, 'ranker', 'acoustic'),

  async adaptation(data: string) {
    const random = createRandom(1);
    const folder = folderWith();
    for (const path of pathsIn(data, 'emodb/audio')) {
      const clean = await load(path);
      const gain = Math.sqrt(powerOf(clean) / 10);
      const noisy = { samples: clean.map((sample) => (sample + gain * random.normal()) / 2), rateHz };
      writeFileSync(join(folder, `${basename(path, '.flac')}.wav`), formatWav(resample(noisy, 8000)));
    }
    const variants = {
      'one chunk': {},
      'five chunks': {},
      'scaled to the target': { adapts: true },
      'scaled + ladder': { adapts: true, ladder: true },
      'scaled + adversary': { adapts: true, adversary: true },
      'scaled + both': { adapts: true, ladder: true, adversary: true },
    };
    const rows = {};
    for (const [name, options] of Object.entries(variants)) {
      const chunksOf = name === 'one chunk' ? 'svm' : 'ranker';
      const source = await examplesOf(data, chunksOf, 'acoustic');
      rows[name] = {};
      for (const [domain, target] of Object.entries({
        clean: source,
        'noisy 8 kHz': await examplesOf(data, chunksOf, 'acoustic', folder),
      })) {
        const { uar, pairAccuracy } = scoreHeldOut(
          source,
          await crossValidate(source, target, 2, { method: 'ranker', ...options }),
        );
        Object.assign(rows[name], {
          [`${domain}: pairs`]: percent(pairAccuracy),
          [`${domain}: recall`]: percent(uar),
        });
      }
    }
    console.table(rows);
  },

  async similar(data: string) {
    const names = namesIn(data);
    const { path } = corpusOf(names, join(data, 'emodb/audio'));
    const pairs = [];
    for (const row of range(0, names.length, 10)) {
      for (const found of await findSimilar({ corpus: { path }, row, count: 10 }, context))
        pairs.push([names[row], names[found.row]]);
    }
    const chance = range(0, names.length, 10).flatMap((row) => names.map((other) => [names[row], other]));
    const shares = (chosen) =>
      Object.fromEntries(
        Object.entries({ emotion: emotionOf, arousal: ratingOf, speaker: (name) => name.slice(0, 2) }).map(
          ([what, of]) => [`same ${what}`, percent(mean(chosen, ([a, b]) => +(of(a) === of(b))))],
        ),
      );
    console.table({ 'ten most alike': shares(pairs), chance: shares(chance) });
  },

  /** Half of the speakers are the corpus to choose from, and the model is tested on the others. */
  async choice(data: string) {
    const examples = await examplesOf(data, 'svm', 'acoustic');
    const rows = {};
    for (const count of [20, 100]) {
      const recalls = { chosen: [], random: [] };
      for (const { train, test } of groupFolds(examples.groups, 2)) {
        const corpus = corpusOf(
          train.map((item) => namesIn(data)[item]),
          join(data, 'emodb/audio'),
        );
        for (const seed of range(5)) {
          const chosen = (await chooseRows(corpus, count, { ...context, seed })).map((row) => train[row]);
          for (const [way, items] of Object.entries({
            chosen,
            random: createRandom(seed)
              .shuffle([...train])
              .slice(0, count),
          })) {
            const { scores } = await context.pool.run(fitTask, {
              method: 'svm',
              features: 'acoustic',
              examples,
              train: items,
              test: range(examples.items.length),
            });
            recalls[way].push(scoreHeldOut(examples, [{ test, scores }]).uar);
          }
        }
      }
      rows[`${count} labels`] = {
        chosen: percent(mean(recalls.chosen)),
        random: percent(mean(recalls.random)),
      };
    }
    console.table(rows);
  },
};
