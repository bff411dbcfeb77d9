import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { exportCorpus } from '../../src/analyses/export/jobs';
import { computeMap, placeRows } from '../../src/analyses/map/jobs';
import { contourCheck } from '../../src/corpus/contours/checksum';
import { compareWithRecord } from '../../src/corpus/maps/made-from';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { MapOrder } from '../../src/extension/document/map-order';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

const contour = (row: number) => `[${row}, ${(7 * row) % 5}, -3.5]`;
const lines = range(8).map(
  (row) => `u${row},,"${contour(row)}","[${row}, 1]",${contourCheck(contour(row))},`,
);
const textOf = (rows: string[]) => ['file,label,f0,embedding,f0_check,f0_edits', ...rows].join('\n');
const sourceOf = (rows: string[]) => ({ path: 'data.csv', bytes: Buffer.from(textOf(rows)) });
const mapOf = async (rows: string[], settings: object = {}) => ({
  name: 'A',
  ...(await computeMap(
    { corpus: sourceOf(rows), settings: { method: 'pca', ...settings } as any },
    jobContext(),
  )),
});
const changedIn = (rows: string[], map) =>
  compareWithRecord(parseCorpus(sourceOf(rows).bytes, 'data.csv'), map)?.changedRows;
const replaced = (from: string, to: string) => lines.map((line) => line.replace(from, to));

test('a map knows which of its contours have changed, whatever their labels, order and spelling', async () => {
  const map = await mapOf(lines);
  expect(changedIn(lines.toReversed(), map)).toBe(0);
  expect(changedIn(replaced(',,"', ',Rise,"'), map)).toBe(0);
  expect(changedIn(replaced('-3.5]', '-3.50 ]'), map)).toBe(0);
  expect(changedIn(replaced('[2, 4, -3.5]', '[-2, -4, -3.5]'), map)).toBe(1);
  expect(
    changedIn(
      lines.map((line, row) => line.replace(/^u\d/, `u${row < 2 ? 1 - row : row}`)),
      map,
    ),
  ).toBe(2);
});

test('a map of embeddings follows them, and not the contours', async () => {
  const map = await mapOf(lines, { features: 'columns', columns: ['embedding'] });
  expect([replaced('-3.5', '9'), replaced(', 1]', ', 2]')].map((rows) => changedIn(rows, map))).toEqual([
    0, 8,
  ]);
});

test('rows that are placed later are recorded too', async () => {
  const first = await mapOf(lines.slice(0, 6));
  const positions = Float32Array.from([...first.positions, NaN, NaN, NaN, NaN]);
  const map = await placeRows({ corpus: sourceOf(lines), map: { ...first, positions } }, jobContext());
  expect([lines, replaced('[7, 4', '[7, 0')].map((rows) => changedIn(rows, map))).toEqual([0, 1]);
});

async function methodsOf(rows: string[], own: object, map?: object) {
  const settings = JSON.stringify({ corpora: { 'data.csv': own } });
  const folder = folderWith({ 'data.csv': textOf(rows), 'tunemap.json': settings });
  const request: any = {
    corpus: { path: join(folder, 'data.csv') },
    as: 'methods',
    out: join(folder, 'm.txt'),
    map,
  };
  const { paths, notes } = await exportCorpus(request, jobContext());
  return { text: readFileSync(paths[0], 'utf8'), notes };
}

test('the methods paragraph tells of typed contours, corrections and a map that is out of date', async () => {
  const map = await mapOf(lines, { method: 'tsne', steps: 50 });
  const rows = replaced('[2, 4, -3.5]', '[2, 4, 0]').with(0, `${lines[0]}0.1-0.2*2`);
  const { text, notes } = await methodsOf(rows, { extract: { points: 3 } }, map);
  expect(text).toMatch(
    /For 7 items, f0 .* at 3 evenly .* 1 item were corrected\. .* another 1 item were entered/,
  );
  expect(text).toContain('perplexity was lowered to 2.3');
  expect(text).toContain('The contours of 1 item have changed since the map "A" was made.');
  expect(notes).toEqual([expect.stringContaining('Make it again')]);
});

test('the methods paragraph states no setting that the rows contradict', async () => {
  expect((await methodsOf(lines, { extract: { points: 30 } })).text).toContain('each contour has 3 points');
  const { text } = await methodsOf(replaced('-3.5]', '0]'), { extract: { points: 3 } });
  expect(text).toContain('How the contours were made is not recorded.');
  expect(text).not.toContain('tracked');
});

test('tabs keep their order when the corpus is opened again, and when one is renamed', () => {
  const all = {};
  const order = () => new MapOrder({ all, set: (name, value) => (all[name] = value) } as any);
  const sorted = (...names: string[]) =>
    order()
      .sorted(names.map((name) => ({ name })))
      .map(({ name }) => name);
  sorted('PCA', 't-SNE', 'Mine');
  order().rename('t-SNE', 'Zed');
  expect(sorted('Added', 'Mine', 'Zed', 'PCA')).toEqual(['PCA', 'Zed', 'Mine', 'Added']);
});
