import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { saveTrial, summariseRatings } from '../../src/analyses/word-prosody/jobs';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

const header = 'listener,sentence,natural,oracle,predicted,baseline\n';
const fileOf = (text: string) => join(folderWith({ 'words.ratings.csv': text }), 'words.ratings.csv');
const summaryOf = (rows: string[]) =>
  summariseRatings({ paths: [fileOf(header + rows.join('\n'))] }, jobContext());

describe('the ratings of a listening test', () => {
  it('give means, intervals and the share of the gap closed', async () => {
    const summary = await summaryOf([
      'A,1,100,80,30,20',
      'A,2,100,80,50,20',
      'B,1,100,80,50,20',
      'B,3,100,80,30,20',
    ]);
    expect(summary).toMatchObject({ trials: 4, listeners: 2, doubtfulListeners: [] });
    expect(summary.means.predicted).toEqual({ value: 40, interval: [30, 50] });
    expect(summary.means.oracle.interval).toEqual([80, 80]);
    expect([summary.gapClosed.toNatural.value, summary.gapClosed.toOracle.value]).toEqual([1 / 4, 1 / 3]);
  });

  it('claim no interval from one sentence, and no share of a gap that is not there', async () => {
    const { means, gapClosed } = await summaryOf(['A,1,90,50,55,95']);
    expect([means.natural.interval, gapClosed.toNatural]).toEqual([undefined, undefined]);
  });

  it('count once, as the listener gave them last', async () => {
    const summary = await summaryOf(['Ann,1,100,80,10,20', 'B,1,100,80,40,20', ' ann,1,100,80,60,20']);
    expect(summary).toMatchObject({ trials: 2, repeatedTrials: 1, means: { predicted: { value: 50 } } });
  });

  it('leave out a listener who misses the hidden reference in over 15% of the trials', async () => {
    const trialsOf = (listener: string, misses: number, predicted: number) =>
      Array.from({ length: 20 }, (_, at) => `${listener},${at},${at < misses ? 89 : 90},80,${predicted},20`);
    expect(await summaryOf([...trialsOf('A', 3, 40), ...trialsOf('B', 4, 0)])).toMatchObject({
      listeners: 1,
      doubtfulListeners: ['B'],
      means: { predicted: { value: 40 } },
    });
    await expect(summaryOf(trialsOf('B', 4, 0))).rejects.toThrow(/Every listener \(B\)/);
  });

  it('are of one model', async () => {
    const rows = ['A,1,100,80,10,20,first', 'A,1,100,80,60,20,second'];
    const paths = [fileOf(header.replace('\n', ',model\n') + rows.join('\n'))];
    expect(await summariseRatings({ paths }, jobContext())).toMatchObject({
      means: { predicted: { value: 60 } },
      otherModels: [{ id: 'first', trials: 1 }],
    });
    expect((await summariseRatings({ paths, model: 'first' }, jobContext())).means.predicted.value).toBe(10);
  });

  it.each([
    ['a missing rating', 'A,2,100,,50,20', /line 3.*oracle/],
    ['no sentence', 'A,,100,80,50,20', /line 3.*sentence/],
    ['a decimal comma', 'A,2,100,80,5,50,20', /line 3.*7 cells/],
  ])('are refused, with the line, for %s', async (_fault, row, message) => {
    await expect(summaryOf(['A,1,100,80,30,20', row])).rejects.toThrow(message);
  });

  it('are added to a file in its own form', async () => {
    const before = 'Listener;sentence;natural;oracle;predicted;baseline\r\nA;1;100;80;30;20\r\n';
    const path = fileOf(before);
    const corpora = { 'words.csv': { context: { model: 'model.json', id: 'm1' } } };
    writeFileSync(join(path, '../tunemap.json'), JSON.stringify({ corpora }));
    const ratings = { sentence: '2', natural: 99, oracle: 7, predicted: 5, baseline: 0 };
    const corpus = { path: path.replace('.ratings', '') };
    const save = (listener: string) => saveTrial({ corpus, trial: { listener, ...ratings } }, jobContext());
    await expect(save(' ')).rejects.toThrow("listener's name");
    await save('B');
    expect(readFileSync(path, 'utf8').split('\r\n')).toEqual([
      'Listener;sentence;natural;oracle;predicted;baseline;model',
      'A;1;100;80;30;20;m1',
      'B;2;99;7;5;0;m1',
      '',
    ]);
  });
});
