import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { drawSentence, renderSentence } from '../../src/analyses/word-prosody/jobs';
import { alignedSpeech, oddWord } from '../support/aligned-speech';
import { tunemap } from '../support/cli';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

const speech = folderWith({ ...alignedSpeech(), 'unaligned.wav': alignedSpeech()['s0.wav'] });
const cwd = folderWith();
const context = (...args: string[]) => tunemap(['context', ...args], { cwd });
const predict = (out: string) => context('predict', speech, '--model', 'model.json', '--out', out);
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
const rowsOf = (name: string): Record<string, string>[] => parse(read(name), { columns: true });

describe('tunemap context', () => {
  let trained: ReturnType<typeof context>;
  beforeAll(() => {
    trained = context('train', speech, '--out', 'model.json', '--hold-out', '0.2');
    expect(predict('words.csv').status).toBe(0);
  });

  it('names the recordings that it leaves out', () => {
    expect(trained.stderr).toMatch(
      /^unaligned.wav is left out. It has no TextGrid.\n.*taken to be of one.\n$/,
    );
    expect(trained.stdout).toMatch(/\d held-out sentences/);
  });

  it('predicts from punctuation what the phones alone cannot, on any number of threads', () => {
    const { stdout } = tunemap(['context', 'evaluate', speech, '--json'], { env: { TUNEMAP_THREADS: '1' } });
    const { baseline, predicted, oracle } = JSON.parse(stdout);
    expect(predicted.f0RmseSemitones).toBeLessThan(0.9 * baseline.f0RmseSemitones);
    expect(predicted.durationRmseSeconds).toBeLessThan(0.5 * baseline.durationRmseSeconds);
    expect(oracle.f0RmseSemitones).toBeLessThan(0.5 * baseline.f0RmseSemitones);
    expect(context('evaluate', speech, '--model', 'model.json', '--json').stdout).toBe(stdout);
  });

  it('is most surprised by the word that is spoken unlike its text', () => {
    const rows = rowsOf('words.csv');
    const [top] = rows.toSorted((a, b) => Number(b.surprise) - Number(a.surprise));
    expect(top).toBe(rows.filter(({ file }) => file === oddWord.file)[oddWord.index]);
    expect(JSON.parse(top.embedding)).toHaveLength(16);
    expect(JSON.parse(tunemap(['check', 'words.csv', '--json'], { cwd }).stdout)).toMatchObject({
      rows: 320,
      problems: [],
    });
  });

  it("renews its own columns and keeps the user's", () => {
    predict('kept.csv');
    const fresh = read('kept.csv');
    const { surprise } = rowsOf('kept.csv')[0];
    writeFileSync(join(cwd, 'kept.csv'), fresh.replace(`,,,${surprise},`, ',focus,,99,'));
    expect(rowsOf('kept.csv')[0].surprise).toBe('99');
    predict('kept.csv');
    expect(read('kept.csv')).toBe(fresh.replace(`,,,${surprise},`, `,focus,,${surprise},`));
  });

  it('overwrites no file that it did not make', () => {
    writeFileSync(join(cwd, 'mine.csv'), 'file,label\na,rise\n');
    const [predicted, trained] = [predict('mine.csv'), context('train', speech, '--out', 'mine.csv')];
    expect([predicted.status, predicted.stderr]).toEqual([2, expect.stringContaining('mine.csv exists')]);
    expect([trained.status, trained.stderr]).toEqual([
      2,
      expect.stringContaining('mine.csv is not an earlier result'),
    ]);
    expect(read('mine.csv')).toBe('file,label\na,rise\n');
  });

  it('renders four different versions of each held-out sentence', () => {
    context('render', speech, '--model', 'model.json', '--out', 'heard', '--held-out');
    const names = readdirSync(join(cwd, 'heard'));
    expect(names.slice(0, 4).map((name) => name.split('.')[1])).toEqual([
      'baseline',
      'natural',
      'oracle',
      'predicted',
    ]);
    expect(new Set(names.map((name) => read(`heard/${name}`))).size).toBe(
      rowsOf('words.csv').filter((row) => row.held_out === 'yes').length / 2,
    );

    writeFileSync(join(cwd, 'heard', names[1]), 'a take of my own');
    const again = context('render', speech, '--model', 'model.json', '--out', 'heard', '--held-out');
    expect([again.status, read(`heard/${names[1]}`)]).toEqual([2, 'a take of my own']);
  });

  it("draws and plays a row's sentence from the corpus, unless its rows are out of date", async () => {
    const request = { corpus: { path: join(cwd, 'words.csv') }, row: 3 };
    const { words, predictedSemitones } = await drawSentence(request, jobContext());
    expect(words).toHaveLength(8);
    expect(predictedSemitones.some(Number.isFinite)).toBe(true);
    const { sounds } = await renderSentence(request, jobContext());
    expect(sounds.predicted.samples.length / sounds.natural.samples.length).toBeCloseTo(1, 0);
    const bytes = Buffer.from(read('words.csv').replace('s0.wav,0.1,', 's0.wav,0.11,'));
    await expect(
      renderSentence({ ...request, corpus: { ...request.corpus, bytes } }, jobContext()),
    ).rejects.toThrow('no longer match');
  });

  it('refuses an empty folder, an unknown encoder, and a download that was not allowed', () => {
    expect(context('evaluate', folderWith()).stderr).toContain('holds no recording with a TextGrid');
    expect(context('evaluate', speech, '--encoders', 'gpt').status).toBe(2);
    expect(context('evaluate', speech, '--encoders', 'bert').stderr).toContain('--allow-download');
  });
});
