import { expect, it } from 'vitest';
import { corpusProblems } from '../../../src/corpus/table/check';
import { diffCorpora } from '../../../src/corpus/compare/diff';
import { markClashes, resolveConflictMarkers } from '../../../src/corpus/compare/markers';
import { applyEdits } from '../../../src/corpus/table/edits';
import { parseNumberList } from '../../../src/formats/number-list';
import { scanPlainList } from '../../../src/formats/plain-list';
import { fuzz } from '../../support/fuzz';
import { corpusOf } from '../../support/tables';

const tables = [
  'file,info,label,f0\na,"x, ""y""",Fall,"[1.5, 2]"\nb,,,"[3, null]"\nb,,Rise,[4]\n',
  '\uFEFFsep=;\r\nTitle\r\nFile;start;end;label;f0\r\na;0,5;1;é;[100 0 120]\r\na;1;2;;c(1, 2)\r\n',
  '"file"\t"label"\n"1"\t"a"\t"Fall"\n"2"\t"b"\t""\n',
  Buffer.from('\uFEFFfile,label\na,Fall\n', 'utf16le'),
];

it('reads any table or says why not, and saves it unchanged', () =>
  fuzz(tables, (bytes) => {
    const corpus = corpusOf(bytes);
    expect(Buffer.compare(applyEdits(corpus.table, {}), bytes)).toBe(0);
    expect(Object.values(diffCorpora(corpus, corpusOf(bytes))).flat()).toEqual([]);
    corpusProblems(corpus, []);
  }));

it('puts a label in the right row of any table', () =>
  fuzz(tables, (bytes) => {
    const corpus = corpusOf(bytes);
    if (corpus.rowCount === 0) return;
    const row = corpus.rowCount - 1;
    const saved = corpusOf(applyEdits(corpus.table, { cells: [{ row, column: 'label', value: 'New' }] }));
    expect(saved.files).toEqual(corpus.files);
    expect(saved.labels()).toEqual(corpus.labels().with(row, 'New'));
  }));

it('reads a plain list the quick way as it does the general way', () =>
  fuzz(['[1.5, -20.25, 300, -0.0]', '[80.8,86.79,-27.684000912026164]'], (bytes) => {
    const [cell, values] = [Buffer.from(bytes).toString(), new Float32Array(bytes.length)];
    const count = scanPlainList(`"${cell}",1]`, { start: 0, end: cell.length + 2 }, values, 0);
    if (count >= 0)
      expect(() =>
        expect(values.slice(0, count)).toEqual(Float32Array.from(parseNumberList(cell))),
      ).not.toThrow();
  }));

it('reads any list or says why not', () =>
  fuzz(['[1.5, -2e3, null]', 'array([1., nan], dtype=float32)', 'c(1L, NA)', '1,5; 2,5'], (bytes) =>
    parseNumberList(Buffer.from(bytes).toString()),
  ));

it('merges any file with conflict markers or says why not', () =>
  fuzz(
    [
      'file,label\n<<<<<<< a\na,X\nb,\n||||||| base\na,\nb,\nc,\n=======\na,Y\nb,Z\nc,Z\n>>>>>>> b\nd,\n',
      '<<<<<<< a\r\nfile,label\r\na,X\r\n=======\r\nfile,label,more\r\na,Y,1\r\n>>>>>>> b\r\n',
    ],
    async (bytes) => {
      const merge = await resolveConflictMarkers(bytes, 'data.csv');
      if (merge) markClashes(merge, 'data.csv');
    },
  ));
