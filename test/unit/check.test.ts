import { describe, expect, it } from 'vitest';
import { corpusProblems } from '../../src/corpus/table/check';
import { corpusOf } from '../support/tables';

const problemsOf = (content: string | Uint8Array, labels: string[] = []) =>
  corpusProblems(
    corpusOf(content),
    labels.map((label) => ({ label, color: '', key: '', description: '', column: 'label' })),
  );
const kindsOf = (...args: Parameters<typeof problemsOf>) =>
  problemsOf(...args).map(({ line, kind }) => `${line} ${kind}`);

describe('the problems of a corpus', () => {
  it('lists bad rows by line', () => {
    const rows = ['a,[1],[1]', 'b,[x],[1]', 'c,[1],[y]', 'd,[1],[1],more', 'e', ',[1],', 'a,[2],', 'f,[],'];
    expect(kindsOf(`file,f0,dur\n${rows.join('\n')}`)).toEqual([
      '3 bad-list',
      '4 bad-list',
      '5 extra-cells',
      '6 missing-cells',
      '7 no-file',
      '8 duplicate-key',
      '9 no-contour',
    ]);
  });

  it('takes segments of one file for different rows, and checks their times', () => {
    expect(kindsOf('file,start,end\na,0,1\na,1,2\na,1.0,2.00\nb,2,1\nc,0:01,0:02\nd,,\n')).toEqual([
      '4 duplicate-key',
      '5 bad-stretch',
      '6 bad-stretch',
    ]);
  });

  it.each([
    ['montée', 'case'],
    ['Montée ', 'spaces'],
    ['Monte\u0301e', 'Unicode form'],
  ])('points out %j beside Montée', (label, difference) => {
    expect(problemsOf(`file,label\na,${label}\nb,Montée\nc,Montée\n`)).toMatchObject([
      { line: 2, kind: 'similar-label', message: expect.stringContaining(`only in ${difference}.`) },
    ]);
  });

  it('accepts two spellings that labels.csv both lists', () => {
    expect(kindsOf('file,label\na,H\nb,h\n', ['H', 'h'])).toEqual([]);
  });

  it('finds unknown labels in further opinions, and leaves other columns alone', () => {
    const text = 'file,label,label_b,label_date\na,Fall,Fall,May\nb,NA,Rsie,May\nc,No label,,June\n';
    expect(kindsOf(text, ['Fall', 'Rise'])).toEqual(['3 unknown-label', '3 unknown-label']);
    expect(kindsOf(text)).toEqual([]);
  });

  it('finds what a spreadsheet made of a label', () => {
    expect(problemsOf('file,label,boundary\na,#NAME?,\nb,#1,Err:509\n', ['-H', '#1'])).toMatchObject([
      { line: 2, kind: 'spreadsheet-error', message: expect.stringContaining('label cell holds #NAME?') },
      { line: 3, kind: 'spreadsheet-error' },
    ]);
  });

  it('notices a file saved in two encodings', () => {
    const bytes = Buffer.concat([Buffer.from('file,info\na,café\n'), Buffer.from('b,café\n', 'latin1')]);
    expect(kindsOf(bytes)).toEqual(['2 mixed-encoding']);
  });
});
