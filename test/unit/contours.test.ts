import { describe, expect, it } from 'vitest';
import { rowsWithContour } from '../../src/corpus/contours/contours';
import { parseNumberList } from '../../src/formats/number-list';
import { corpusOf } from '../support/tables';

const contoursOf = (cells: string[], extra = '', value = '') =>
  corpusOf(`file,f0${extra}\n${cells.map((cell, row) => `r${row},"${cell}"${value}\n`).join('')}`).contours;

describe('a list of numbers', () => {
  it.each([
    '[1.5, -2, 300]',
    '[1.5,-2,3e2]',
    '[  1.5  -2.  300. ]',
    '[ 1.5e+00 -2.0e+00\n  3.0e+02]',
    '[np.float64(1.5), np.float32(-2.0), np.int64(300)]',
    'array([  1.5,  -2. , 300. ], dtype=float32)',
    'c(1.5, -2, 300L)',
    '(1.5, -2, 300,)',
    '{1.5,-2,300}',
    "['1.5', '-2', '300']",
    '1.5 -2 300',
    '1.5,-2,300',
    '1.5;−2;+300',
    '[1,5; -2; 300]',
    '[1,5, -2,0, 300,0]',
  ])('reads %j', (cell) => {
    expect(parseNumberList(cell)).toEqual([1.5, -2, 300]);
    expect([...contoursOf([cell]).written.values]).toEqual([1.5, -2, 300]);
  });

  it.each(['NaN', 'nan', 'null', 'NA', 'None', '--undefined--', 'np.float64(nan)'])(
    'takes %s for a gap',
    (gap) => {
      expect([...contoursOf([`[1, ${gap}, 2.5]`]).written.values]).toEqual([1, NaN, 2.5]);
    },
  );

  it.each(['', '[]', ' [ ] ', 'NA', 'c()', 'numeric(0)'])('takes %j for no values', (cell) => {
    expect(parseNumberList(cell)).toEqual([]);
  });

  it.each([
    ['[1. 2. ... 8. 9.]', /cut short/],
    ['[1, 2', /not a number/],
    ['[1, , 2]', /not a number/],
    ['[1.5.2, 3]', /not a number/],
    ['[[1, 2], [3, 4]]', /not a number/],
    ['[1, inf]', /not a number/],
  ])('lists %s as bad, and reads the other rows', (cell, message) => {
    const contours = contoursOf(['[1, 2]', cell, '[3]']);
    expect(contours.problems).toEqual([
      { line: 3, row: 1, kind: 'bad-list', message: expect.stringMatching(message) },
    ]);
    expect([...rowsWithContour(contours)]).toEqual([0, 2]);
  });
});

describe('the unit of a file', () => {
  it('takes 0 and -1 for gaps in Hz', () => {
    const { unit, written, semitones } = contoursOf(['[100, 0, 200, -1, 400]']);
    expect(unit).toBe('hz');
    expect([...written.values]).toEqual([100, NaN, 200, NaN, 400]);
    expect([...semitones.values]).toEqual([-12, NaN, 0, NaN, 12]);
  });

  it('takes 0 and -1 for values where contours are normalised', () => {
    const { unit, semitones } = contoursOf(['[100, 0, -40, -1]']);
    expect(unit).toBe('normalised');
    expect([...semitones.values]).toEqual([5, 0, -2, Math.fround(-0.05)]);
  });

  it.each([-999, -9999, 9999, 999, -99, -5])('stays Hz with %d for a third of the values', (code) => {
    const { unit, written } = contoursOf(Array(12).fill(`[200, ${code}, 190, 180, ${code}, 170]`));
    expect(unit).toBe('hz');
    expect([...written.values.subarray(0, 6)]).toEqual([200, NaN, 190, 180, NaN, 170]);
  });

  it('names a value that is neither pitch nor a code for a gap', () => {
    const { written, problems } = contoursOf(['[200, 210, -999]', '[200, 21000, 220]']);
    expect([...written.values]).toEqual([200, 210, NaN, 200, NaN, 220]);
    expect(problems).toMatchObject([{ line: 3, kind: 'impossible-pitch' }]);
    expect([...contoursOf(['[-60, -999, 80]']).semitones.values]).toEqual([-3, NaN, 4]);
  });

  it.each([
    ['z-scores', '[-1.2, 0.3, -999, 2.1]'],
    ['semitones', '[-4.5, 0.5, 7.5, 13]'],
    ['semitones from 1 Hz', '[80.5, 84, 91.7, 95]'],
    ['ERB', '[4.2, 5.1, 6.3, 5]'],
    ['cents', '[-450, -120, 750, 300]'],
  ])('is not guessed for %s', (_, cell) => {
    expect(contoursOf(Array(60).fill(cell)).unit).toBe('unknown');
  });

  it('tells high normalised rows from Hz by their reference', () => {
    const rows = Array(12).fill('[60, 70, 80]');
    expect(contoursOf(rows, ',f0_ref', ',200').unit).toBe('normalised');
    expect(contoursOf(rows, ',f0_ref', ',72').unit).toBe('hz');
  });
});
