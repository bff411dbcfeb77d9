// Features and settings were chosen on the Bestiary's speakers at even places of the sorted list, and on nothing else.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groups, mean, median, range } from 'd3-array';
import { parseCorpus, type Corpus } from '../../src/corpus/table/corpus';
import { applyEdits } from '../../src/corpus/table/edits';
import { formatTable } from '../../src/formats/csv/write';
import { percent } from '../../src/base/display-text';
import { createRandom } from '../../src/numeric/random';
import { runJob } from '../../src/runtime/run-job';
import { folderWith } from '../../test/support/folders';
import { environment, timed } from '../support/measure';

const extracted = new Map<string, Corpus>();

async function extract(folder: string, meta?: string): Promise<Corpus> {
  if (!extracted.has(folder)) {
    const out = join(folderWith(), 'data.csv');
    await runJob(environment, 'extract.extract', { folder, out, settings: { meta } });
    extracted.set(folder, parseCorpus(readFileSync(out), out));
  }
  return extracted.get(folder);
}

const bestiary = (data: string) => extract(join(data, 'bestiary/audio'), join(data, 'bestiary/meta.csv'));

function relabelled({ table, path }: Corpus, labels: string[]) {
  const cells = labels.map((value, row) => ({ row, column: 'label', value }));
  return { corpus: { path, bytes: applyEdits(table, { cells }) } };
}

/** Suggestions for the rows whose labels are hidden. */
async function suggest(corpus: Corpus, truth: string[], isHidden: (row: number) => boolean) {
  const shown = truth.map((label, row) => (isHidden(row) ? '' : label));
  const { proposals, teach } = await runJob(environment, 'suggest.suggestLabels', relabelled(corpus, shown));
  const trials = proposals
    .filter(({ row }) => truth[row] !== '')
    .map((proposal) => ({ ...proposal, isRight: Number(proposal.label === truth[proposal.row]) }));
  return { trials, teach };
}

async function leaveOut(corpus: Corpus, truth: string[], folds: unknown[]) {
  const trials = [];
  for (const fold of new Set(folds))
    trials.push(...(await suggest(corpus, truth, (row) => folds[row] === fold)).trials);
  return trials;
}

const summary = (trials) => ({
  rows: trials.length,
  right: percent(mean(trials, ({ isRight }) => isRight)),
  confidence: percent(mean(trials, ({ confidence }) => confidence)),
});

function byHalf<Trial extends { row: number }>(
  corpus: Corpus,
  trials: Trial[],
  describe: (part: Trial[]) => object,
) {
  const speakers = corpus.texts('speaker');
  const sorted = [...new Set(speakers)].sort();
  const half = (parity: number) => trials.filter(({ row }) => sorted.indexOf(speakers[row]) % 2 === parity);
  return { all: describe(trials), development: describe(half(0)), 'held out': describe(half(1)) };
}

/** Real rows, with noise on their pitch. */
function enlarged(corpus: Corpus, rowCount: number, labelledShare: number) {
  const { below, normal, uniform } = createRandom(1);
  const [labels, f0, dur, intensity] = ['label', 'f0', 'dur', 'intensity'].map((name) => corpus.texts(name));
  const rows = range(rowCount).map((row) => {
    const source = below(corpus.rowCount);
    const pitch = JSON.parse(f0[source]).map((value: number) => (value + 25 * normal()).toFixed(1));
    const label = labels[uniform() < 0.2 ? below(corpus.rowCount) : source];
    return [
      `row-${row}`,
      uniform() < labelledShare ? label : '',
      `[${pitch}]`,
      dur[source],
      intensity[source],
    ];
  });
  const text = formatTable(['file', 'label', 'f0', 'dur', 'intensity'], rows);
  return { corpus: { path: join(folderWith({ 'data.csv': text }), 'data.csv') } };
}

export const parts = {
  async speakers(data: string) {
    const corpus = await bestiary(data);
    const trials = await leaveOut(corpus, corpus.labels(), corpus.texts('speaker'));
    console.table(byHalf(corpus, trials, summary));
    const bands = groups(trials, ({ confidence }) => Math.floor(5 * confidence) / 5).sort(
      ([a], [b]) => a - b,
    );
    console.table(bands.map(([from, band]) => ({ from, ...summary(band) })));
  },

  async mandarin(data: string) {
    const corpus = await extract(join(data, 'mandarin'));
    const [syllables, tones] = [1, 2].map((part) =>
      corpus.files.map((file) => /(.*)(\d)\.mp3$/.exec(file)[part]),
    );
    const sorted = [...new Set(syllables)].sort();
    console.table([
      summary(
        await leaveOut(
          corpus,
          tones,
          syllables.map((name) => sorted.indexOf(name) % 5),
        ),
      ),
    ]);
  },

  async doubts(data: string) {
    const corpus = await bestiary(data);
    const labelled = range(corpus.rowCount).filter((row) => corpus.labels()[row] !== '');
    const trials = [];
    for (const seed of range(100, 120)) {
      const { shuffle, below } = createRandom(seed);
      const labels = corpus.labels();
      const names = [...new Set(labels)].filter(Boolean);
      const changed = shuffle([...labelled]).slice(0, Math.round(0.05 * labelled.length));
      for (const row of changed)
        labels[row] = names.filter((name) => name !== labels[row])[below(names.length - 1)];
      const doubts = await runJob(environment, 'suggest.findDoubts', relabelled(corpus, labels));
      const firstTenth = doubts.slice(0, Math.floor(doubts.length / 10)).map(({ row }) => row);
      trials.push(...changed.map((row) => ({ row, isFound: Number(firstTenth.includes(row)) })));
    }
    console.table(
      byHalf(corpus, trials, (part) => ({
        changed: part.length,
        found: percent(mean(part, ({ isFound }) => isFound)),
      })),
    );
  },

  /** Labels are added ten at a time, at random or from the head of the teaching queue. */
  async teaching(data: string) {
    const corpus = await bestiary(data);
    const results = [];
    for (const [seed, order] of range(4).flatMap((seed) =>
      ['random', 'taught'].map((order) => [seed, order] as const),
    )) {
      const shuffled = createRandom(seed).shuffle(range(corpus.rowCount));
      const known = new Set(shuffled.slice(0, 10));
      while (known.size <= 80) {
        const { trials, teach } = await suggest(corpus, corpus.labels(), (row) => !known.has(row));
        if ([10, 20, 40, 80].includes(known.size))
          results.push({ step: `${known.size} labels, ${order}`, trials });
        const queue = order === 'taught' ? teach : shuffled.filter((row) => !known.has(row));
        for (const row of queue.slice(0, 10)) known.add(row);
      }
    }
    const steps = groups(results, ({ step }) => step);
    console.table(steps.map(([step, runs]) => ({ step, ...summary(runs.flatMap(({ trials }) => trials)) })));
  },

  async speed(data: string) {
    const corpus = await bestiary(data);
    const results = [];
    for (const [rows, labelled] of [
      [2000, 0.1],
      [2000, 0.5],
      [2000, 0.95],
      [100_000, 0.02],
      [100_000, 0.5],
    ]) {
      const input = enlarged(corpus, rows, labelled);
      const times = [];
      while (times.length < (rows > 2000 ? 1 : 3)) {
        times.push((await timed(() => runJob(environment, 'suggest.suggestLabels', input))).seconds);
      }
      results.push({ rows, labelled: percent(labelled), seconds: median(times).toFixed(2) });
    }
    console.table(results);
  },
};
