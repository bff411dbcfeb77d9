// Settings were chosen on these parts only: the training set of the Japanese Vowels, texts a of EMO-DB for
// speakers and strangers, and the scores of `developmentSpeakers` for emotion. For gender, the sixty speakers of
// LibriSpeech who have one clip.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deviation, groups, least, mean, range } from 'd3-array';
import { evaluationFolds } from '../../src/analyses/classify/evaluate';
import { readLabelled, type LearningInput } from '../../src/analyses/classify/labelled';
import { crossValidate } from '../../src/analyses/classify/validate';
import { readSound } from '../../src/formats/audio/read';
import { formatWav } from '../../src/formats/audio/write';
import { parseTable } from '../../src/formats/csv/read';
import { formatTable } from '../../src/formats/csv/write';
import { percent } from '../../src/base/display-text';
import { bestClasses } from '../../src/learn/classifier';
import { conceptorEvidence, trainConceptors } from '../../src/learn/conceptor/classifier';
import { enrol, trainBackground } from '../../src/learn/gmm/classifier';
import { matrixFromRows } from '../../src/numeric/matrix';
import { createFiles } from '../../src/runtime/files';
import { createServices, runJob } from '../../src/runtime/run-job';
import { speechCepstra } from '../../src/signal/acoustics/cepstra';
import { resample } from '../../src/signal/resample';
import { folderWith } from '../../test/support/folders';
import { environment, timed } from '../support/measure';
import { runPeer } from '../support/python';

type Row = Record<string, string>;

const developmentSpeakers = ['03', '09', '11', '13', '16'];

function readRows(path: string): Row[] {
  const table = parseTable(readFileSync(path), path);
  return range(table.rowCount).map((row) =>
    Object.fromEntries(table.columns.map((name, column) => [name, table.cell(row, column)])),
  );
}

const emodb = (data: string): Row[] =>
  readRows(join(data, 'emodb/labels.tsv')).map((row) => ({
    ...row,
    file: join(data, `emodb/audio/${row.id}.flac`),
  }));

const librispeech = (data: string): Row[] =>
  readRows(join(data, 'librispeech/labels.tsv')).map((row) => ({
    ...row,
    file: join(data, 'librispeech', row.file),
  }));

const textsOf = (rows: Row[], letter: string): Row[] => rows.filter(({ text }) => text.startsWith(letter));

function corpusOf(rows: Row[]): { path: string } {
  const text = formatTable(Object.keys(rows[0]), rows.map(Object.values));
  return { path: join(folderWith({ 'data.csv': text }), 'data.csv') };
}

async function identify(train: Row[], test: Row[], method: 'gmm' | 'gmm-separate', reject = false) {
  const { file } = await runJob(environment, 'classify.trainModel', {
    corpus: corpusOf(train),
    target: 'speaker',
    method,
  });
  const model = { path: 'model.json', bytes: Buffer.from(file) };
  return (await runJob(environment, 'classify.predictRows', { corpus: corpusOf(test), model, reject }))
    .predictions;
}

function readVowels(data: string, part: string) {
  const read = (name: string): string => readFileSync(join(data, 'japanese-vowels', name), 'utf8').trim();
  const numbers = (line: string): number[] => line.trim().split(/\s+/).map(Number);
  const sequences: number[][][] = [[]];
  for (const frame of read(`ae.${part}`).split(/\n\s*/).map(numbers)) {
    if (frame.every((value) => value === 1)) sequences.push([]);
    else sequences.at(-1).push(frame);
  }
  const classes = numbers(read(`size_ae.${part}`)).flatMap((count, speaker) => Array(count).fill(speaker));
  return {
    sequences: sequences.slice(0, -1).map(matrixFromRows),
    classes: Int32Array.from(classes),
    classCount: 9,
  };
}

function equalErrorRate(known: number[], strangers: number[]): number {
  const rates = [...known, ...strangers].map((bar) => [
    mean(known, (score) => Number(score < bar)),
    mean(strangers, (score) => Number(score >= bar)),
  ]);
  return mean(least(rates, ([misses, alarms]) => Math.abs(misses - alarms)));
}

async function printEvaluations(rows: Row[], target: string, methods: any[], options = {}): Promise<void> {
  for (const method of methods) {
    const input = { corpus: corpusOf(rows), target, method, ...options };
    const { count, accuracy, uar, model, candidates } = await runJob(
      environment,
      'classify.evaluateModel',
      input,
    );
    console.log(
      `${method ?? `automatic (${model})`}: accuracy ${percent(accuracy)}, UAR ${percent(uar)} of ${count}`,
    );
    if (!method) console.log(candidates.map((one) => `  ${one.model} ${percent(one.uar)}`).join('\n'));
  }
}

/** As `evaluate --group speaker` does it, but giving each row's answer, so that parts can be scored apart. */
async function answerHeldOut(rows: Row[], options: Omit<LearningInput, 'corpus'>): Promise<Row[]> {
  const services = createServices(environment);
  const pool = { size: 1, run: async (task, input) => task.run(input, services) };
  const context = { ...services, pool, seed: 0, progress() {}, partial() {} };
  const input = { ...options, corpus: corpusOf(rows), group: 'speaker' };
  const labelled = await readLabelled(input, context);
  const [{ predicted }] = (await crossValidate(labelled, input, evaluationFolds, context)).trials;
  return rows.map((row, at) => ({ ...row, answer: labelled.targets.names[predicted[at]] }));
}

function recall(rows: Row[], target: string): string {
  const classes = groups(rows, (row) => row[target]);
  return percent(mean(classes, ([label, own]) => mean(own, ({ answer }) => Number(answer === label))));
}

export const parts = {
  async vowels(data: string) {
    const [train, test] = ['train', 'test'].map((part) => readVowels(data, part));
    const runs = range(50).map((seed) =>
      conceptorEvidence(trainConceptors(train.sequences, train, seed), test.sequences),
    );
    for (const kind of ['positive', 'negative', 'combined']) {
      const errors = runs.map(
        (run) => bestClasses(run[kind]).filter((own, at) => own !== test.classes[at]).length,
      );
      console.log(
        `${kind}: ${mean(errors)} errors of ${test.classes.length}, deviation ${deviation(errors).toFixed(2)}`,
      );
    }
  },

  async speakers(data: string) {
    const [train, test] = ['a', 'b'].map((letter) => textsOf(emodb(data), letter));
    for (const method of ['gmm', 'gmm-separate'] as const) {
      const hits = (await identify(train, test, method)).filter(
        ({ row, label }) => label === test[row].speaker,
      );
      console.log(`${method}: ${hits.length} of ${test.length}, ${percent(hits.length / test.length)}`);
    }
  },

  async gender(data: string) {
    const answered = await answerHeldOut(librispeech(data), { target: 'gender', method: 'gmm' });
    const fresh = answered.filter(({ file }) => !file.includes('one-each'));
    const missed = answered.filter(({ gender, answer }) => gender !== answer).map(({ speaker }) => speaker);
    console.log(`UAR ${recall(answered, 'gender')}, speakers with seven clips ${recall(fresh, 'gender')}`);
    console.log(`the speaker of each clip missed: ${missed.join(' ')}`);
  },

  /** The ten speakers with seven clips enrol with three. The sixty with one clip are strangers. */
  async strangers(data: string) {
    const speakers = groups(librispeech(data), ({ speaker }) => speaker).map(([, rows]) => rows);
    const train = speakers.flatMap((rows) => (rows.length > 1 ? rows.slice(0, 3) : []));
    const test = speakers.flat().filter((row) => !train.includes(row));
    const predictions = await identify(train, test, 'gmm', true);
    const [known, strangers] = [true, false].map((isKnown) =>
      predictions.filter(({ row }) => train.some(({ speaker }) => speaker === test[row].speaker) === isKnown),
    );
    const scores = (list: typeof predictions): number[] => list.map(({ likeness }) => likeness);
    console.log(`equal error rate: ${percent(equalErrorRate(scores(known), scores(strangers)))}`);
    console.log(
      `named rightly: ${known.filter(({ row, label }) => label === test[row].speaker).length} of ${known.length}`,
    );
    console.log(
      `strangers rejected: ${strangers.filter(({ label }) => label === '').length} of ${strangers.length}`,
    );
  },

  async emotion(data: string) {
    const rows = emodb(data);
    for (const method of ['svm', 'dnn-elm'] as const) {
      for (const absolute of [false, true]) {
        const answered = await answerHeldOut(rows, { target: 'emotion', method, absolute });
        const fresh = answered.filter(({ speaker }) => !developmentSpeakers.includes(speaker));
        const name = `${method}${absolute ? ' --absolute' : ''}`;
        console.log(
          `${name}: UAR ${recall(answered, 'emotion')}, other five speakers ${recall(fresh, 'emotion')}`,
        );
      }
    }
  },

  automatic: (data: string) => printEvaluations(emodb(data), 'emotion', [undefined], { group: 'speaker' }),

  /** Every other recording is at 8 kHz, and each speaker is sought on the other channel. */
  async telephone(data: string) {
    const rows = emodb(data).map((row, at) => ({ ...row, line: at % 2 ? 'telephone' : 'studio' }) as Row);
    const folder = folderWith();
    for (const row of rows.filter(({ line }) => line === 'telephone')) {
      const sound = resample(await readSound(createFiles(), row.file), 8000);
      writeFileSync((row.file = join(folder, `${row.id}.wav`)), formatWav(sound));
    }
    await printEvaluations(rows, 'speaker', ['gmm'], { group: 'line' });
    await printEvaluations(rows, 'line', ['svm'], { folds: 5 });
  },

  /** Each syllable is held out with all its tones. */
  tones(data: string) {
    const rows = readdirSync(join(data, 'mandarin')).map((name) => {
      const [, syllable, tone] = /^(.+)(\d)\./.exec(name);
      return { file: join(data, 'mandarin', name), syllable, tone };
    });
    return printEvaluations(rows, 'tone', [undefined, 'contour-conceptor'], { group: 'syllable', folds: 5 });
  },

  /** From the files of texts a to ten trained mixtures, with no cache. Ours is on one thread. */
  async speed(data: string) {
    const [train, test] = ['a', 'b'].map((letter) => textsOf(emodb(data), letter));
    const folder = folderWith({ 'split.json': JSON.stringify({ train, test }) });
    const peer = runPeer('voices.py', ['librosa', 'scikit-learn'], [join(folder, 'split.json')]);
    console.log(`librosa and scikit-learn: ${peer.seconds.toFixed(2)} s, accuracy ${percent(peer.accuracy)}`);
    const learn = async (rows: Row[], adapted: boolean) => {
      const cepstra = new Map();
      for (const row of rows)
        cepstra.set(row, speechCepstra(await readSound(createFiles(), row.file), 'personal'));
      return groups(rows, ({ speaker }) => speaker).reduce(
        (gmm, [, own]) =>
          enrol(
            gmm,
            own.map((row) => cepstra.get(row)),
            0,
          ),
        trainBackground([...cepstra.values()], adapted, 0),
      );
    };
    await learn(train.slice(0, 5), true);
    for (const adapted of [true, false]) {
      const { seconds } = await timed(() => learn(train, adapted));
      console.log(
        `${adapted ? 'gmm' : 'gmm-separate'}: ${seconds.toFixed(2)} s, ${(peer.seconds / seconds).toFixed(1)} times as fast`,
      );
    }
  },
};
