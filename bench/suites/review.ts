import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { max, range } from 'd3-array';
import { measureAgreement } from '../../src/corpus/compare/agreement';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { formatTable } from '../../src/formats/csv/write';
import { createRandom } from '../../src/numeric/random';
import { kappaCoverage } from '../../test/support/raters';
import { syntheticColumns, syntheticRows } from '../support/corpora';
import { timed } from '../support/measure';
import { runPeer } from '../support/python';

const tunemap = resolve(import.meta.dirname, '../../dist/cli.js');
const daff = resolve(import.meta.dirname, '../../node_modules/daff/bin/daff.js');

export const parts = {
  /** Whole commands on 100,000 rows, of which each side relabels every hundredth. */
  async daff(): Promise<void> {
    const cwd = mkdtempSync(join(tmpdir(), 'tunemap-bench-'));
    const base = syntheticRows(100_000);
    const relabelled = (rows: string[][], offset: number): string[][] =>
      rows.map((row, index) => (index % 100 === offset ? row.with(2, 'New') : row));
    const versions = {
      base,
      ours: relabelled(base, 0),
      theirs: relabelled(base, 1),
      shuffled: createRandom(2).shuffle(relabelled(base, 0)),
    };
    for (const [name, rows] of Object.entries(versions))
      writeFileSync(join(cwd, `${name}.csv`), formatTable(syntheticColumns, rows));
    const merged = relabelled(versions.ours, 1).map((row) => row[2]);
    const labelsOut = (): string[] => parseCorpus(readFileSync(join(cwd, 'out.csv')), 'out.csv').labels();

    const tasks = {
      diff: [
        ['diff', 'base.csv', 'ours.csv'],
        ['diff', '--id', 'file', 'base.csv', 'ours.csv'],
      ],
      'diff, rows shuffled': [
        ['diff', 'base.csv', 'shuffled.csv'],
        ['diff', '--id', 'file', '--unordered', 'base.csv', 'shuffled.csv'],
      ],
      merge: [
        ['merge', 'base.csv', 'out.csv', 'theirs.csv'],
        ['merge', '--id', 'file', '--output', 'out.csv', 'base.csv', 'ours.csv', 'theirs.csv'],
      ],
    };
    const results = [];
    for (const [task, commands] of Object.entries(tasks)) {
      const seconds: number[] = [];
      for (const tool of [0, 1]) {
        copyFileSync(join(cwd, 'ours.csv'), join(cwd, 'out.csv'));
        const run = await timed(() =>
          execFileSync(process.execPath, [[tunemap, daff][tool], ...commands[tool]], {
            cwd,
            maxBuffer: 2 ** 30,
          }),
        );
        seconds.push(run.seconds);
        if (task === 'merge') assert.deepEqual(labelsOut(), merged);
        else assert.match(run.result.toString(), tool === 0 ? /^1,000 cells changed/ : /->New/);
      }
      const [ours, theirs] = seconds;
      results.push({
        task,
        tunemapSeconds: ours.toFixed(2),
        daffSeconds: theirs.toFixed(2),
        ratio: (theirs / ours).toFixed(1),
      });
    }
    console.table(results);
    rmSync(cwd, { recursive: true });
  },

  /** The largest difference over 200 random cases of 2 to 5 raters, 2 to 9 labels and up to 30% gaps. */
  async agreement(): Promise<void> {
    const random = createRandom(1);
    const cases = range(200).map(() => {
      const [labelCount, noise, gaps] = [
        2 + random.below(8),
        0.2 + 0.8 * random.uniform(),
        0.3 * random.uniform(),
      ];
      const truth = range(40 + random.below(500)).map(() => random.below(labelCount));
      const rate = (label: number): string =>
        String(random.uniform() < noise ? random.below(labelCount) : label);
      return range(2 + random.below(4)).map(() =>
        truth.map((label) => (random.uniform() < gaps ? '' : rate(label))),
      );
    });
    const folder = mkdtempSync(join(tmpdir(), 'tunemap-bench-'));
    writeFileSync(join(folder, 'cases.json'), JSON.stringify(cases));
    const peers = runPeer('agreement.py', ['scikit-learn', 'krippendorff'], [join(folder, 'cases.json')]);
    const ours = cases.map((raters) => {
      const { alpha, pairs } = measureAgreement(
        raters.map((labels, index) => ({ name: `${index}`, labels })),
      );
      return { alpha, kappa: pairs[0].kappa };
    });
    const largest = (name: string): number =>
      max(ours, (figures, index) => Math.abs(figures[name] - peers[index][name]));
    console.table(['kappa', 'alpha'].map((figure) => ({ figure, largestDifference: largest(figure) })));
    rmSync(folder, { recursive: true });
  },

  /** How often kappa's interval holds the true kappa, in 4,000 samples of 30 rows for each pair of raters. */
  coverage(): void {
    const labelSets = [
      { shares: [0.5, 0.5] },
      { shares: [0.85, 0.15] },
      { shares: [0.6, 0.25, 0.1, 0.05] },
      { shares: Array<number>(8).fill(1 / 8) },
      { shares: [0.5, 0.3, 0.2], guesses: [0.1, 0.2, 0.7] },
    ];
    const results = labelSets.map((labels) => {
      const columns = [0, 0.3, 0.5, 0.7, 0.85, 0.95].map((copying) => {
        const { coverage, width } = kappaCoverage(
          { ...labels, copying },
          { rows: 30, samples: 4000, seed: 11 },
        );
        return [`copies ${copying}`, `${(100 * coverage).toFixed(1)}%, ${width.toFixed(2)} wide`];
      });
      return { shares: labels.shares.join(' '), ...Object.fromEntries(columns) };
    });
    console.table(results);
  },
};
