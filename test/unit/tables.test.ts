import { describe, expect, it } from 'vitest';
import { limits } from '../../src/base/limits';
import { corpusProblems } from '../../src/corpus/table/check';
import { applyEdits, removeColumns } from '../../src/corpus/table/edits';
import { parseTable, readTable } from '../../src/formats/csv/read';
import { encodeText, type Encoding } from '../../src/formats/text';
import { corpusOf, recordsOf, textOf } from '../support/tables';

const clean = 'file,label,f0,start,end\n001,Fall,"[1.5, 2]",0.5,1\nnaïve,,"[3, 4.5]",1,2.5\n';
const semicolons = 'file;label;f0;start;end\n001;Fall;[1.5, 2];0.5;1\nnaïve;;[3, 4.5];1;2.5\n';
const lines = clean.trimEnd().split('\n');
const prefixed = (...prefixes: string[]): string =>
  lines.map((line, index) => prefixes[index] + line).join('\n');

const forms: Record<string, [text: string, encoding?: Encoding]> = {
  'a clean file': [clean],
  semicolons: [semicolons],
  tabs: [semicolons.replaceAll(';', '\t')],
  'decimal commas': [semicolons.replaceAll(', ', ' ').replaceAll('.', ',')],
  'a sep= line': [`sep=;\r\n${semicolons}`],
  'a UTF-8 mark': [`\uFEFF${clean}`],
  'a UTF-8 mark before a quoted header': [`\uFEFF${clean.replace('file', '"file"')}`],
  'UTF-16, little-endian': [`\uFEFF${semicolons.replaceAll(';', '\t')}`, 'utf-16le'],
  'UTF-16, big-endian': [`\uFEFF${clean}`, 'utf-16be'],
  'Windows-1252': [clean, 'windows-1252'],
  'Windows line ends': [clean.replaceAll('\n', '\r\n')],
  'old Mac line ends': [clean.replaceAll('\n', '\r')],
  'mixed line ends, and none at the end': [`${lines[0]}\r\n${lines[1]}\r${lines[2]}`],
  'doubled carriage returns': [clean.replaceAll('\n', '\r\r\n')],
  'headers in another case, with spaces': [clean.replace('file,label,f0', ' File ,LABEL ,F0')],
  'a space after each comma': [clean.replace(/,(?! )/g, ', ')],
  'a title': [`Tunes, 2024\n\n${clean}`],
  'a title that names the file': [`File,data.csv\n${clean}`],
  "a title with a spreadsheet's empty cells": [`Tunes;;;;\n;;;;\n${semicolons}`],
  'empty rows': [`\n${lines[0]}\n\n${lines[1]}\n,,,,\n  \n${lines[2]}\n\n`],
  'trailing separators': [clean.replaceAll('\n', ',,\n')],
  'trailing separators on the rows alone': [`${lines[0]}\n${lines[1]},\n${lines[2]},\n`],
  "pandas' index": [prefixed(',', '0,', '1,')],
  "the row names of R's write.csv": [prefixed('"",', '"1",', '"2",')],
  "the row numbers of R's write.table": [prefixed('', '"1",', '"2",')],
  "the row names of R's write.table": [prefixed('', '"first",', '"second",').replace('file', '"file"')],
};

describe.each(Object.entries(forms))('a table with %s', (_, [text, encoding = 'utf-8']) => {
  const corpus = corpusOf(encodeText(text, encoding));

  it('reads as the clean one does', () => {
    expect(corpus.files).toEqual(['001', 'naïve']);
    expect(corpus.labels()).toEqual(['Fall', '']);
    expect([...corpus.contours.written.values]).toEqual([1.5, 2, 3, 4.5]);
    expect(corpus.stretch(1)).toEqual({ startSeconds: 1, endSeconds: 2.5 });
    expect(corpusProblems(corpus, [])).toEqual([]);
  });

  it('keeps its form when a label is saved', () => {
    const saved = applyEdits(corpus.table, { cells: [{ row: 0, column: 'label', value: 'Montée' }] });
    expect(Buffer.from(saved)).toEqual(Buffer.from(encodeText(text.replace('Fall', 'Montée'), encoding)));
  });

  it('takes a new column and a new row, and gives the column up again', () => {
    const wider = corpusOf(
      applyEdits(corpus.table, { addColumns: ['notes'], addRows: [{ values: { file: 'c' } }] }),
    );
    expect(wider.files).toEqual(['001', 'naïve', 'c']);
    expect(wider.texts('notes')).toEqual(['', '', '']);
    const narrower = corpusOf(removeColumns(wider.table, [wider.table.find('f0')]));
    expect(narrower.table.find('f0')).toBe(-1);
    expect(narrower.keys).toEqual(wider.keys);
  });

  it('renames a column', () => {
    const renamed = corpusOf(
      applyEdits(corpus.table, { cells: [{ row: -1, column: 'label', value: 'tune' }] }),
    );
    expect(renamed.labels('tune')).toEqual(['Fall', '']);
  });
});

describe('the table reader', () => {
  it("tells R's row numbers from numbered files with trailing separators", () => {
    expect(corpusOf('file,label\n1,Fall,\n2,Rise,\n').files).toEqual(['1', '2']);
    expect(corpusOf('"file","label"\n"1","a",""\n"2","b",""\n').files).toEqual(['a', 'b']);
  });

  it('counts lines through titles, empty rows and cells of several lines', () => {
    const { table } = corpusOf('Title\r\nfile,info\r\na,"one\ntwo"\r\rb,x');
    expect([-1, 0, 1].map((row) => table.line(row))).toEqual([2, 3, 6]);
  });

  it('lets an unclosed quote spoil no other row', () => {
    const corpus = corpusOf('file,info,f0\na,"open,"[1, 2]"\nb,5" tall,"[3, 4]"\n');
    expect(recordsOf(corpus)[1]).toEqual({ file: 'b', info: '5" tall', f0: '[3, 4]' });
  });

  it('keeps a row with too many cells byte for byte, and puts no label in it', () => {
    const text = 'file,info,label\na,well, yes,Fall\nb,no,\n';
    const corpus = corpusOf(text);
    const label = (row: number) =>
      applyEdits(corpus.table, { cells: [{ row, column: 'label', value: 'Rise' }] });
    expect(corpus.labels()).toEqual(['', '']);
    expect(textOf(label(1))).toBe(text.replace('no,', 'no,Rise'));
    expect(() => label(0)).toThrow(/line 2 has more cells/);
    expect(() => applyEdits(corpus.table, { addColumns: ['notes'] })).toThrow(/line 2 has more cells/);
  });

  it('refuses a label that Windows-1252 cannot hold', () => {
    const { table } = corpusOf(encodeText(clean, 'windows-1252'));
    expect(() => applyEdits(table, { cells: [{ row: 0, column: 'label', value: '↗' }] })).toThrow(/UTF-8/);
  });

  it('keeps the keys of duplicates apart when they change places', () => {
    const [a, b] = ['a,first,[1]\n', 'a,second,[1]\n'];
    expect(corpusOf(`file,info,f0\n${a}${b}`).keys).toEqual(
      corpusOf(`file,info,f0\n${b}${a}`).keys.reverse(),
    );
  });

  it.each([
    ['nothing in it', '\n \n', /is empty/],
    ['no file column', 'name,f0\na,1\n', /line 1: there is no "file" column/],
    ['two file columns', 'file,file\na,b\n', /columns 1 and 2 are both named "file"/],
    ['UTF-16 with no mark', Buffer.from(clean, 'utf16le'), /no byte-order mark/],
    [
      'a byte that its mark rules out',
      Buffer.concat([Buffer.from('\uFEFFfile\na\n'), Buffer.of(0xe9)]),
      /line 3: .*UTF-8/,
    ],
    [
      'conflict markers',
      'file,label\n<<<<<<< HEAD\na,X\n=======\na,Y\n>>>>>>> b\n',
      /line 2: .*conflict markers/,
    ],
    [
      'a conflict in its header',
      '<<<<<<< HEAD\nfile,x\n=======\nfile,y\n>>>>>>> b\na,1\n',
      /conflict markers/,
    ],
    [
      'a git LFS pointer in its place',
      'version https://git-lfs.github.com/spec/v1\noid sha256:0\n',
      /git lfs pull/,
    ],
    ['too many columns', `file${',x'.repeat(limits.tableColumns)}\n`, /past the limit/],
    ['too many rows', `file\n${'a\n'.repeat(limits.tableRows + 1)}`, /past the limit/],
  ])('refuses a file with %s', (_, content, message) => {
    expect(() => corpusOf(content)).toThrow(message);
  });

  it('refuses a huge file without reading it', async () => {
    const files: any = { stat: async () => ({ size: 2e9 }), read: () => expect.unreachable() };
    await expect(readTable(files, 'data.csv')).rejects.toThrow(/2000 MB, and the limit is/);
  });

  it('finds the header of a table whose columns it is not told', () => {
    expect(parseTable(Buffer.from('Pitch\na;b\n1,5;2,5\n3,5;4\n'), 'x.csv').columns).toEqual(['a', 'b']);
    expect(parseTable(Buffer.from('a,b\n1\n2,3\n4,5\n6,7\n'), 'x.csv').columns).toEqual(['a', 'b']);
  });
});
