import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { median } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { decodeGrid } from '../../src/analyses/map/jobs';
import { readMaps } from '../../src/analyses/open/jobs';
import { readComparisons } from '../../src/analyses/triage/comparisons';
import { timelineOf } from '../../src/analyses/triage/jobs';
import { drawSentence, ratingsOfCorpus } from '../../src/analyses/word-prosody/jobs';
import { readCorpusSettings } from '../../src/corpus/settings/settings';
import { loadCorpus } from '../../src/corpus/table/corpus';
import { accentedFiles } from '../support/accents';
import { tunemap } from '../support/cli';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { releasedProject } from '../support/release';

const cwd = releasedProject();
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
const rowsOf = (text: string): Record<string, string>[] => parse(text, { columns: true });
function output(command: string, ...paths: string[]): string {
  const { status, stdout, stderr } = tunemap([...command.split(' '), ...paths], { cwd });
  expect(status, stderr).toBe(0);
  return stdout;
}

describe('what version 0.1.0 stored', () => {
  const methods = 'gmm gmm-shared gmm-separate svm wav2vec2-svm dnn-elm conceptor contour-conceptor contour';
  it.each(methods.split(' '))('gives the same labels with its %s model', (method) => {
    const then = rowsOf(read(`predicted/${method}.csv`));
    const now = rowsOf(output(`predict new.csv --model models/${method}.json --model-folder wav2vec2`));
    // A row that was a toss-up may go either way when pitch is tracked better.
    const sure = then.flatMap(({ confidence }, row) => (Number(confidence) < 0.55 ? [] : row));
    expect(now).toHaveLength(then.length);
    expect(sure.length).toBeGreaterThan(10);
    expect(sure.map((row) => now[row].label)).toEqual(sure.map((row) => then[row].label));
  });

  it('labels the accents of a new speaker', () => {
    const { files, truth } = accentedFiles(['z'], { isLabelled: false, seed: 2 });
    const rows = rowsOf(output('accents predict --model models/accents.json', folderWith(files)));
    for (const [name, tones] of truth)
      expect(rows.filter(({ file }) => file === `${name}.Pitch`)).toMatchObject(tones);
  });

  it.each(['svm', 'ranker'])('gives the same arousal with its %s', (method) => {
    output(`triage score segments.csv --model models/arousal-${method}.json`);
    const now = rowsOf(read('segments.csv'));
    const then = rowsOf(read(`predicted/arousal-${method}.csv`)).map(({ arousal }) => Number(arousal));
    const moves = then.map((arousal, row) => Math.abs(Number(now[row].arousal) - arousal));
    // As with labels, a toss-up may move when pitch is tracked otherwise.
    const isSure = (row: number) => Math.abs(then[row] - 0.5) > 0.15;
    expect(median(moves)).toBeLessThan(0.01);
    expect(Math.max(...moves.filter((_, row) => isSure(row)))).toBeLessThan(0.06);
  });

  it('predicts the prosody of words with no larger errors, and draws a row of its corpus', async () => {
    const then = JSON.parse(read('predicted/context.json')).predicted;
    const now = JSON.parse(output('context evaluate speech --model models/context.json --json')).predicted;
    for (const error of Object.keys(then)) expect(now[error]).toBeLessThan(1.02 * then[error]);
    const { words } = await drawSentence({ corpus: { path: join(cwd, 'words.csv') }, row: 0 }, jobContext());
    expect(words).toHaveLength(8);
  });

  it('has every place of its maps, and the decoder', async () => {
    const { maps, failures } = await readMaps({ corpus: { path: join(cwd, 'data.csv') } }, jobContext());
    expect([maps.map(({ name }) => name).sort(), failures]).toEqual([['PCA', 'VAE-2D', 't-SNE'], []]);
    for (const map of maps) {
      const places = rowsOf(read(`data.maps/${map.name}.csv`)).flatMap(({ x, y }) => [+x, +y]);
      expect(map.positions).toEqual(Float32Array.from(places));
      expect(map.recipe).toMatchObject({ seed: 1, rows: 12 });
      expect(decodeGrid({ map }) !== undefined).toBe(map.name === 'VAE-2D');
    }
  });

  it('has all its settings', async () => {
    for (const [name, stored] of Object.entries<object>(JSON.parse(read('tunemap.json')).corpora))
      expect(await readCorpusSettings(jobContext().files, join(cwd, name))).toMatchObject(stored);
  });

  it('has every comparison and rating', async () => {
    const { files } = jobContext();
    const segments = await loadCorpus(files, { path: join(cwd, 'segments.csv') });
    expect(await readComparisons(files, segments)).toEqual({
      pairs: [
        [1, 0],
        [5, 9],
        [12, 3],
      ],
      strayLines: [],
    });
    expect(JSON.parse(output('context ratings words.ratings.csv --json'))).toMatchObject({
      trials: 6,
      listeners: 2,
      means: { predicted: { value: 55 } },
    });
  });
});

describe('a corpus and its model', () => {
  const move = (from: string, to: string) => renameSync(join(cwd, from), join(cwd, to));

  it('stay together when a model of prosody is renamed, and its ratings stay its own', async () => {
    const corpus = { path: join(cwd, 'words.csv') };
    move('models/context.json', 'first.json');
    expect((await drawSentence({ corpus, row: 0 }, jobContext())).words).toHaveLength(8);
    output('context predict speech --model first.json --out words.csv');
    expect((await ratingsOfCorpus({ corpus }, jobContext())).trials).toBe(6);

    const other = JSON.parse(read('first.json'));
    writeFileSync(join(cwd, 'second.json'), JSON.stringify({ ...other, unitSemitones: 3 }));
    output('context predict speech --model second.json --out words.csv');
    await expect(ratingsOfCorpus({ corpus }, jobContext())).rejects.toThrow('Nobody has rated this model');
    expect(JSON.parse(output('context ratings words.ratings.csv --model first.json --json')).trials).toBe(6);
  });

  it('stay together when a model of arousal is renamed, and without it the timeline shows the peaks', async () => {
    output('triage score segments.csv --model models/arousal-svm.json');
    const [{ file, arousal }] = rowsOf(read('segments.csv'));
    const timeline = () => timelineOf({ corpus: { path: join(cwd, 'segments.csv') }, file }, jobContext());
    const before = await timeline();
    move('models/arousal-svm.json', 'renamed.json');
    expect(await timeline()).toEqual(before);
    move('renamed.json', 'gone');
    expect(await timeline()).toMatchObject({ isRule: false, windows: [{ arousal: Number(arousal) }] });
  });
});
