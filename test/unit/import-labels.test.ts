import { expect, it } from 'vitest';
import { importLabels } from '../../src/analyses/review/import-labels';
import { jobContext } from '../support/context';

const source = (text: string) => ({ path: 'data.csv', bytes: Buffer.from(text) });
const imported = (corpus: string, other: string, respell = false) =>
  importLabels(
    { corpus: source(corpus), other: source(other), from: 'label', into: 'label', respell },
    jobContext(),
  );

it('imports by key, in any case and with any extension, and clears nothing', async () => {
  const corpus = 'file,start,end,label\na,0,1,Fall\na,1,2,Fall\nb,0,1,Fall\n';
  expect(await imported(corpus, 'file;start;end;label\nA.wav;1,0;2;Rise\na;0;1;\nb;0;1;Fall\n')).toEqual({
    cells: [{ row: 1, column: 'label', value: 'Rise' }],
    replacedCount: 1,
    skippedLines: [],
    lookalikes: [],
  });
});

it('leaves out each label whose row is in doubt', async () => {
  const corpus = 'file,label\ntwin,\ntwin,\nb,\nc.wav,\nc.mp3,\n';
  expect(await imported(corpus, 'file,label\ntwin,X\nb,X\nb,Y\nc,X\nunknown,X\n')).toEqual({
    cells: [],
    replacedCount: 0,
    skippedLines: [2, 3, 4, 5, 6],
    lookalikes: [],
  });
});

it.each(['filename', 'Stimulus'])('finds rows by the paths in a column called %s', async (name) => {
  const other = `${name},label\nC:\\study\\s1\\a.wav,X\n/data/s2/A.WAV,Y\nb.flac,Z\na.wav,unsure\n`;
  const { cells, skippedLines } = await imported('file,label\ns1/a.wav,\ns2/a.wav,\ns2/b.wav,\n', other);
  expect([cells.map(({ row, value }) => row + value), skippedLines]).toEqual([['0X', '1Y', '2Z'], [5]]);
});

it('finds a word whose boundaries have moved since', async () => {
  const header = 'file,start,end,word,label\n';
  const { cells } = await imported(`${header}a,0,1.2,no,\na,1.2,2,way,\n`, `${header}a,1,2,way,H*\n`);
  expect(cells).toEqual([{ row: 1, column: 'label', value: 'H*' }]);
});

it('points out fall beside Fall, and can write it as the corpus does', async () => {
  const tables = ['file,label\na,Fall\nb,\nc,H\nd,h\n', 'file,label\na,fall\nb,fall \nc,h\n'] as const;
  expect((await imported(...tables)).lookalikes.map(({ known }) => known)).toEqual(['Fall', 'Fall']);
  expect(await imported(...tables, true)).toMatchObject({
    cells: [{ value: 'Fall' }, { value: 'h' }],
    lookalikes: [],
  });
});
