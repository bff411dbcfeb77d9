import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import * as jobs from '../../src/analyses/triage/jobs';
import { readRatings } from '../../src/analyses/triage/ratings';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { applyEdits } from '../../src/corpus/table/edits';
import { parseTextGrid } from '../../src/formats/praat/read-textgrid';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { babble, melody, quiet, recordingOf, withNoise } from '../support/speech';

const context = jobContext();
const open = (path: string) => parseCorpus(readFileSync(path), path);
const numbers = (path: string, column: string) => open(path).texts(column).map(parseFloat);
const setCells = (path: string, cells: any[]) => writeFileSync(path, applyEdits(open(path).table, { cells }));

async function triage(recordings: Record<string, Uint8Array | string>) {
  const folder = folderWith(recordings);
  const out = join(folder, 'out', 'data.csv');
  return { folder, out, report: await jobs.triageFolder({ folder, out }, context) };
}

describe('a folder', () => {
  let run: Awaited<ReturnType<typeof triage>>;
  beforeAll(async () => {
    const burst = [babble(7, { seed: 2 }), babble(3, { excited: true }), babble(5, { seed: 3 })];
    run = await triage({
      'a.wav': recordingOf(babble(8), quiet(2), melody(6), quiet(2), ...burst, quiet(1)),
      'noisy.wav': recordingOf(withNoise(babble(4), 0.04)),
      'pointer.wav': 'version https://git-lfs.github.com/spec/v1\n',
      'silent.wav': recordingOf(quiet(2)),
    });
  });

  it('ranks a segment by a burst that its whole score misses, and points at the burst', () => {
    const [calm, burst] = numbers(run.out, 'arousal');
    expect(open(run.out).files).toEqual(['a.wav', 'a.wav', 'noisy.wav']);
    expect([calm < 0.6, burst > 0.85, numbers(run.out, 'arousal_whole')[1] < 0.7]).toEqual([
      true,
      true,
      true,
    ]);
    expect(Math.abs(numbers(run.out, 'peak_start')[1] - 25)).toBeLessThan(1);
    expect(open(run.out).contours.semitones.offsets[2]).toBe(60);
  });

  it('marks a noisy segment and leaves it unscored', () => {
    expect(['noisy', 'arousal', 'scored_by'].map((column) => open(run.out).texts(column).slice(1))).toEqual([
      ['no', 'yes'],
      [expect.any(String), ''],
      ['rule', ''],
    ]);
  });

  it('gives a reason for each file without a row', () => {
    expect(run.report.skipped).toEqual([
      { file: 'pointer.wav', reason: expect.stringContaining('git lfs pull') },
      { file: 'silent.wav', reason: 'No speech was found.' },
    ]);
  });

  it('keeps labels and edits when run again, and measures nothing twice', async () => {
    setCells(run.out, [
      { row: 1, column: 'label', value: 'high' },
      { row: 0, column: 'note', value: 'a, b' },
      { row: 0, column: 'f0', value: '[1, 2]' },
    ]);
    const before = readFileSync(run.out, 'utf8');
    const files = { ...context.files, open: vi.fn(context.files.open) };
    await jobs.triageFolder(run, {
      ...context,
      files,
      pool: { size: 1, run: (task, input) => task.run(input, { ...context, files }) },
    });
    expect(readFileSync(run.out, 'utf8')).toBe(before);
    // Once for each file's length, and once more for the one that cannot be read.
    expect(files.open).toHaveBeenCalledTimes(5);
  });

  it.each([0, 1])('splits into shards that count from %d and together give the same rows', async (first) => {
    const rows = [];
    for (const index of [first, first + 1]) {
      const out = join(folderWith(), 'shard.csv');
      await jobs.triageFolder({ folder: run.folder, out, shard: { index, count: 2 } }, context);
      rows.push(...open(out).keys.map((key, row) => [key, numbers(out, 'arousal')[row]]));
    }
    expect(rows.sort()).toEqual(
      open(run.out)
        .keys.map((key, row) => [key, numbers(run.out, 'arousal')[row]])
        .sort(),
    );
  });

  it('does not write over a table that it did not make', async () => {
    const out = join(folderWith({ 'mine.csv': 'file,start,end,arousal\na.wav,0,1,7\n' }), 'mine.csv');
    await expect(jobs.triageFolder({ folder: run.folder, out }, context)).rejects.toThrow(/did not make it/);
    await expect(jobs.scoreCorpus({ corpus: { path: out }, model: 'x' }, context)).rejects.toThrow(
      /own column "arousal"/,
    );
  });

  it('exports label tracks, and never over ones that were edited', async () => {
    const input = { corpus: { path: run.out }, out: folderWith() };
    const [grid] = await jobs.exportTracks({ ...input, format: 'textgrid' }, context);
    const { tiers } = parseTextGrid(readFileSync(grid), grid) as any;
    expect(tiers.map(({ name }) => name)).toEqual(['activity', 'arousal', 'peak', 'label']);
    expect(
      tiers[0].intervals.map(({ label }) => label).filter((label) => /speech|music/.test(label)),
    ).toEqual(['speech', 'music', 'speech']);
    const [labels] = await jobs.exportTracks({ ...input, format: 'audacity' }, context);
    expect(readFileSync(labels, 'utf8')).toMatch(/^0\.000000\t8\.\d{6}\tspeech\n/);
    expect(await jobs.exportTracks({ ...input, format: 'textgrid' }, context)).toContain(grid);
    writeFileSync(grid, readFileSync(grid, 'utf8').replace('music', 'song'));
    await expect(jobs.exportTracks({ ...input, format: 'textgrid' }, context)).rejects.toThrow(/changed/);
  });
});

it('neither loses nor repeats speech where a long recording is cut into pieces', async () => {
  const { out } = await triage({ 'long.wav': recordingOf(quiet(100), babble(40), quiet(45)) });
  const [starts, ends] = ['start', 'end'].map((column) => numbers(out, column));
  expect(starts.slice(1)).toEqual(ends.slice(0, -1));
  expect([starts[0], ends.at(-1)]).toEqual([expect.closeTo(99.9, 0), expect.closeTo(140, 0)]);
  expect(starts.every((start, row) => ends[row] - start <= 20)).toBe(true);
  const { activity } = await jobs.timelineOf({ corpus: { path: out }, file: 'long.wav' }, context);
  expect(activity.filter(({ kind }) => kind === 'speech')).toHaveLength(1);
});

describe('the labelling loop', () => {
  const isExcited = (row: number) => row % 2 === 1;
  const turns = recordingOf(
    ...range(24).flatMap((row) => [babble(2, { excited: isExcited(row), seed: row }), quiet(2)]),
  );

  it('chooses segments, reports agreement, trains and scores again', async () => {
    const { out: path } = await triage({ 'a.wav': turns });
    const choice = await jobs.chooseSegments(
      { corpus: { path }, count: 14, annotators: ['a', 'b'] },
      context,
    );
    expect(choice.rows).toHaveLength(14);
    const labels = choice.rows.flatMap((row) =>
      choice.columns.map((column) => ({ row, column, value: isExcited(row) ? 'High' : 'low' })),
    );
    setCells(path, [...choice.cells, ...labels]);

    const model = join(folderWith(), 'model.json');
    expect(await jobs.trainArousal({ corpus: { path }, out: model }, context)).toMatchObject({
      method: 'svm',
      ratedCount: 14,
      agreement: { n: 14, alpha: 1 },
      uar: 1,
    });
    setCells(path, await jobs.scoreCorpus({ corpus: { path }, model }, context));
    expect(numbers(path, 'arousal').map((score) => score > 0.5)).toEqual(range(24).map(isExcited));
    const similar = await jobs.findSimilar({ corpus: { path }, row: 1, count: 5 }, context);
    expect(similar.every(({ row }) => isExcited(row))).toBe(true);
  });

  it('learns from comparisons alone, even against the rule', async () => {
    const { folder, out: path } = await triage({ 'a.wav': turns });
    const model = join(folder, 'model.json');
    await expect(jobs.trainArousal({ corpus: { path }, out: model }, context)).rejects.toThrow(
      /nothing to learn from/,
    );
    for (const row of range(0, 12, 2))
      await jobs.recordComparison({ corpus: { path }, pair: [row, row + 1] }, context);
    const next = await jobs.proposeComparisons({ corpus: { path }, count: 6 }, context);
    expect(next.flat().sort((a, b) => a - b)).toEqual(range(12, 24));

    expect(await jobs.trainArousal({ corpus: { path }, out: model, folds: 2 }, context)).toMatchObject({
      method: 'ranker',
      answerCount: 6,
    });
    await jobs.triageFolder({ folder, out: path, model }, context);
    expect(numbers(path, 'arousal').map((score) => score < 0.5)).toEqual(range(24).map(isExcited));
  });

  it('reads ratings on any scale, and names a cell that is not one', () => {
    const corpus = parseCorpus(Buffer.from('file;a;b;c\nx;1;2,0;anger\ny;4,5;NA;calm\nz;;;\n'), 'data.csv');
    expect(readRatings(corpus, ['a', 'b'])).toEqual([0, 1, NaN]);
    expect(readRatings(corpus, ['c'], ['Anger'])).toEqual([1, 0, NaN]);
    expect(() => readRatings(corpus, ['c'])).toThrow(/line 2: "anger"/);
  });
});
