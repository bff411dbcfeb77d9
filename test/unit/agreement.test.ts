import { describe, expect, it } from 'vitest';
import { disputedRows, majorityLabel, measureAgreement } from '../../src/corpus/compare/agreement';
import { applyEdits } from '../../src/corpus/table/edits';
import { raterColumns, sampledRows } from '../../src/corpus/raters/sample-order';
import { drawSample } from '../../src/corpus/raters/second-opinion';
import { kappaCoverage } from '../support/raters';
import { corpusOf } from '../support/tables';

/** A character a row, and a space for a missing label. */
const ratersOf = (...rows: string[]) =>
  rows.map((row, index) => ({ name: `r${index}`, labels: [...row].map((label) => label.trim()) }));

describe('agreement', () => {
  it('gives the figures of scikit-learn and the krippendorff package', () => {
    const { n, observed, kappa, alpha } = measureAgreement(
      ratersOf('aaaabbbbccaabbcc a', 'aaabbbbcccabbbcab '),
    );
    expect([n, observed]).toEqual([16, 0.75]);
    const expected = [0.6190476190476191, 0.6298507462686568];
    [kappa, alpha].forEach((value, index) => expect(value).toBeCloseTo(expected[index], 10));
  });

  it('gives, for many rows, the interval of statsmodels', () => {
    const copies = 2500;
    const raters = ratersOf('aaaabbbbccaabbcc'.repeat(copies), 'aaabbbbcccabbbca'.repeat(copies));
    const { kappa, kappaInterval } = measureAgreement(raters);
    // That of one copy is 0.2968 to 0.9413.
    for (const bound of kappaInterval)
      expect(Math.abs(bound - kappa) * Math.sqrt(copies)).toBeCloseTo(0.3222, 2);
  });

  it.each([
    { shares: [0.5, 0.5], copying: 0.9 },
    { shares: [0.85, 0.15], copying: 0.3 },
    { shares: [0.6, 0.25, 0.1, 0.05], copying: 0.7 },
    { shares: [0.5, 0.3, 0.2], guesses: [0.1, 0.2, 0.7], copying: 0 },
  ])('has an interval that holds the true kappa in 95% of samples of 30 rows: $shares', (raters) => {
    const { coverage, width } = kappaCoverage(raters, { rows: 30, samples: 500, seed: 1 });
    expect(coverage).toBeGreaterThanOrEqual(0.95);
    expect(width).toBeLessThan(0.8);
  });

  it('gives alpha for four raters with gaps, and kappa for each pair', () => {
    const agreement = measureAgreement(
      ratersOf('123321412   ', '1233224125 3', ' 3332342251 ', '12332441251 '),
    );
    expect(agreement.alpha).toBeCloseTo(0.743421052631579, 10);
    expect(agreement).toMatchObject({
      n: 11,
      kappa: null,
      kappaUndefined: expect.stringContaining('two raters'),
    });
    expect(agreement.pairs.map(({ n }) => n)).toEqual([9, 8, 9, 9, 10, 10]);
  });

  it('is none for raters who agree by chance alone', () => {
    expect(measureAgreement(ratersOf('aabb', 'abab'))).toMatchObject({ observed: 0.5, kappa: 0 });
  });

  it('says why kappa is undefined', () => {
    expect(measureAgreement(ratersOf('aa', 'aa'))).toMatchObject({
      observed: 1,
      kappa: null,
      alpha: null,
      kappaUndefined: expect.stringContaining('only "a"'),
    });
    expect(measureAgreement(ratersOf('a ', ' b'))).toMatchObject({
      n: 0,
      observed: null,
      kappaUndefined: expect.stringContaining('No row'),
    });
  });

  it('gives figures by label, and the rows behind each cell', () => {
    const { labels, pairs } = measureAgreement(ratersOf('aaab', 'aabb'));
    expect(labels[0]).toMatchObject({ label: 'a', counts: [3, 2], observed: 0.8 });
    expect(pairs[0].confusion).toContainEqual({ first: 'a', second: 'b', rows: [2] });
  });

  it('leaves a tied vote open', () => {
    const raters = ratersOf('aaa ', 'ab  ', 'b   ');
    expect([0, 1, 2, 3].map((row) => majorityLabel(raters, row))).toEqual(['a', '', 'a', '']);
    expect(disputedRows(raters)).toEqual([0, 1]);
  });
});

it('takes for raters the column and those with a sample', () => {
  const columns = [
    'Label',
    'label_notes',
    'label_gold',
    'label_b',
    'label_b_order',
    'word_order',
    'tone',
    'tone_b',
  ];
  expect(raterColumns(columns, 'label')).toEqual(['Label', 'label_b']);
  expect(raterColumns(columns, 'label_final')).toEqual(['Label', 'label_b']);
  expect(raterColumns(columns, 'tone')).toEqual(['tone']);
});

describe('a sample for a second opinion', () => {
  const rows = Array.from(
    { length: 100 },
    (_, row) => `r${row},${row < 80 ? 'A' : row < 97 ? 'B' : 'C'},${row % 10 ? 'Fall' : ''}\n`,
  );
  const draw = (lines: string[], seed: number) => {
    const original = corpusOf(`file,speaker,label\n${lines.join('')}`);
    const sample = drawSample(original, { column: 'label', annotator: 'b', size: 21 }, seed);
    const corpus = corpusOf(applyEdits(original.table, sample));
    expect(corpus.table.columns.slice(3)).toEqual(['label_b', 'label_b_order']);
    return sampledRows(corpus.texts('label_b_order')).map((row) =>
      corpus.table.rowText(row).split(',').slice(0, 3),
    );
  };

  it('takes labelled rows, equally from each speaker who has enough', () => {
    const drawn = draw(rows, 1);
    expect(
      drawn
        .map(([, speaker]) => speaker)
        .sort()
        .join(''),
    ).toBe(`${'A'.repeat(9)}${'B'.repeat(9)}CCC`);
    expect(drawn.every(([, , label]) => label === 'Fall')).toBe(true);
  });

  it('depends on the seed, and not on the order of the file', () => {
    expect(draw(rows.toReversed(), 1)).toEqual(draw(rows, 1));
    expect(draw(rows, 2)).not.toEqual(draw(rows, 1));
  });
});
