import { readFileSync } from 'node:fs';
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
    const { means, gapClosed, doubtfulListeners } = await summaryOf(['A,1,60,50,55,70']);
    expect([means.natural.interval, gapClosed.toNatural, doubtfulListeners]).toEqual([
      undefined,
      undefined,
      ['A'],
    ]);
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
    await saveTrial(
      {
        corpus: { path: path.replace('.ratings', '') },
        trial: { listener: 'B', sentence: '2', natural: 99, oracle: 7, predicted: 5, baseline: 0 },
      },
      jobContext(),
    );
    expect(readFileSync(path, 'utf8')).toBe(`${before}B;2;99;7;5;0\r\n`);
  });
});
