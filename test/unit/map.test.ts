import { extent, mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { labelAgreement } from '../../src/analyses/map/agreement';
import { contourAt } from '../../src/analyses/map/decoded-grid';
import { computeMap, decodeGrid, measureMap, placeRows, proposeClusters } from '../../src/analyses/map/jobs';
import { mapOptions } from '../../src/analyses/map/options';
import { completeSettings, defaultMapSettings } from '../../src/analyses/map/settings';
import { jobContext } from '../support/context';
import { groupPurity, sourceOf, tuneRows } from '../support/shapes';

async function mapOf(rows: Record<string, unknown>[], settings: object, chosen?: number[]) {
  const request = {
    corpus: sourceOf(rows),
    settings: { ...defaultMapSettings, effort: 0.2, ...settings },
    rows: chosen && Uint32Array.from(chosen),
  };
  return { name: 'map', ...(await computeMap(request, jobContext({ seed: 3 }))) };
}

function widthOf(positions: Float32Array): number {
  const sides = [0, 1].map((axis) => extent(positions.filter((_, at) => at % 2 === axis)));
  return Math.max(...sides.map(([low, high]) => high - low));
}

describe.each(mapOptions.method.choices.map(({ id }) => id))('%s', (method) => {
  test('sorts tunes of any length and level', async () => {
    const { positions, recipe } = await mapOf(tuneRows(120, { levelSpread: 10 }), { method });
    expect(groupPurity(positions, 4)).toBeGreaterThan(0.95);
    expect(recipe).toMatchObject({ method, seed: 3, settings: { features: 'shape' } });
  });

  test.each([
    ['three rows', tuneRows(3)],
    ['impossible numbers', range(9).map((row) => ({ file: `r${row}`, f0: [3e38, -row, row, -3e38] }))],
    ['equal rows', range(40).map((row) => ({ file: `r${row}`, f0: [1, 5, 2] }))],
    ['constant contours', range(40).map((row) => ({ file: `r${row}`, f0: [-row, -row, -row] }))],
    [
      'single values and gaps',
      range(9).map((row) => ({ file: `r${row}`, f0: row % 2 ? [-row] : [null, row, null, -4] })),
    ],
  ])('gives %s finite places', async (_, rows) => {
    for (const features of ['shape', 'raw']) {
      const { positions } = await mapOf(rows, { method, features, effort: 0.1 });
      expect(positions.filter(Number.isFinite)).toHaveLength(2 * rows.length);
    }
  });

  test('keeps the other rows apart beside a huge outlier', async () => {
    const rows = [
      ...tuneRows(80, { length: 12 }),
      { file: 'wild', label: '', f0: range(12).map((at) => (at % 2) * 1e30) },
    ];
    for (const features of ['shape', 'raw']) {
      const { positions } = await mapOf(rows, { method, features });
      expect(groupPurity(positions.subarray(0, 160), 4)).toBeGreaterThan(0.85);
      expect(widthOf(positions.subarray(0, 160)) / widthOf(positions)).toBeGreaterThan(0.05);
    }
  });
});

describe('features', () => {
  test('raw keeps the level, which hides the tunes', async () => {
    const { positions } = await mapOf(tuneRows(120, { levelSpread: 30 }), { method: 'pca', features: 'raw' });
    expect(groupPurity(positions, 4)).toBeLessThan(0.7);
  });

  test('labels play no part', async () => {
    const rows = tuneRows(40);
    expect(
      (
        await mapOf(
          rows.map((row) => ({ ...row, label: '' })),
          {},
        )
      ).positions,
    ).toEqual((await mapOf(rows, {})).positions);
  });

  test.each(['tsne', 'rvae10d'])(
    'durations part rows of one tune in %s, but only when asked',
    async (method) => {
      const rows = tuneRows(240, { length: 10 })
        .filter(({ label }) => label === 'rise')
        .map((row, at) => ({ ...row, dur: at % 2 ? [0.1, 0.1] : [0.3, 0.2] }));
      expect(groupPurity((await mapOf(rows, { method, durations: true })).positions, 2)).toBeGreaterThan(0.9);
      expect(groupPurity((await mapOf(rows, { method })).positions, 2)).toBeLessThan(0.7);
    },
  );

  test('columns count alike whatever their units, and a row with no values has no place', async () => {
    const rows = range(81).map((row) =>
      row < 80
        ? { file: `r${row}`, small: `0,00${row % 2}`, large: [1e4 * (row & 2), row] }
        : { file: 'none' },
    );
    const { positions } = await mapOf(rows, { features: 'columns', columns: ['small', 'large'] });
    expect(groupPurity(positions.subarray(0, 160), 4)).toBe(1);
    expect(positions[160]).toBeNaN();
  });
});

test.each([
  [{ perplexity: 0 }, '“Perplexity” must be a number from 2 to 200'],
  [{ method: 'isomap' }, '“Method” must be one of tsne, umap'],
  [{ features: 'columns' }, 'at least one column'],
])('refuses the settings %j', (settings, message) => {
  expect(() => completeSettings({ ...defaultMapSettings, ...settings })).toThrow(message);
});

test('says what is missing', async () => {
  await expect(mapOf(tuneRows(2), {})).rejects.toThrow('at least 3 rows with a contour, and there are 2');
  await expect(mapOf(tuneRows(9), { durations: true })).rejects.toThrow('has no durations');
  await expect(mapOf(tuneRows(9), { features: 'columns', columns: ['label'] })).rejects.toThrow('line 2');
});

test('shows the map before it is finished', async () => {
  const shown: Float32Array[] = [];
  const { positions } = await computeMap(
    { corpus: sourceOf(tuneRows(50)), settings: defaultMapSettings },
    jobContext({ partial: (value) => shown.push(value) }),
  );
  expect(shown[0]).toHaveLength(100);
  expect(shown[0]).not.toEqual(positions);
});

test.each(['tsne', 'pca'])(
  'places further rows among their like on a %s map, and moves no other',
  async (method) => {
    const rows = tuneRows(160);
    const map = await mapOf(rows, { method }, range(100));
    expect(map.positions.subarray(200).every(Number.isNaN)).toBe(true);
    const { positions } = await placeRows({ corpus: sourceOf(rows), map }, jobContext());
    expect(positions.subarray(0, 200)).toEqual(map.positions.subarray(0, 200));
    expect(groupPurity(positions, 4)).toBeGreaterThan(0.98);
  },
);

test('places a row on a PCA map where the projection puts it', async () => {
  const rows = tuneRows(60, { length: 8 });
  const map = await mapOf(rows, { method: 'pca', features: 'raw' });
  const { positions } = await placeRows(
    { corpus: sourceOf(rows), map: { ...map, positions: map.positions.slice().fill(NaN, 100) } },
    jobContext(),
  );
  positions.forEach((value, at) => expect(value).toBeCloseTo(map.positions[at], 0));
});

test('measures a good map as better than a scrambled one', async () => {
  const rows = tuneRows(120);
  const map = await mapOf(rows, {});
  const measure = async (positions: Float32Array) => {
    const { preserved, neighbours } = await measureMap(
      { corpus: sourceOf(rows), map: { ...map, positions } },
      jobContext(),
    );
    expect(labelAgreement(neighbours, () => '')).toBeUndefined();
    return [preserved, labelAgreement(neighbours, (row) => rows[row].label)];
  };
  const [good, scrambled] = [
    await measure(map.positions),
    await measure(map.positions.map((_, at) => Math.sin(at * at))),
  ];
  expect(good[0]).toBeGreaterThan(0.45);
  expect(scrambled[0]).toBeLessThan(0.15);
  expect(good[1]).toBe(1);
  expect(scrambled[1]).toBeLessThan(0.35);
});

test.each([
  ['shape', 1],
  ['raw', 1],
  ['raw', 0],
])("a VAE-2D map of %s features decodes a row's place to its tune", async (features, isNormalised) => {
  const rows = tuneRows(80, { length: 12 }).map((row) => ({
    ...row,
    f0: isNormalised ? row.f0 : row.f0.map((value) => 200 * 2 ** (value / 240)),
  }));
  const map = await mapOf(rows, { method: 'vae2d', features, effort: 0.4 });
  const grid = decodeGrid({ map: { ...map, recipe: JSON.parse(JSON.stringify(map.recipe)) } });
  const riseOf = (row: number) => {
    const contour = contourAt(grid, map.positions[2 * row], map.positions[2 * row + 1]);
    return contour.at(-1) - contour[0];
  };
  expect(Math.abs(mean(range(0, 80, 4), riseOf) - 8)).toBeLessThan(1);
  expect(Math.abs(mean(range(1, 80, 4), riseOf) + 8)).toBeLessThan(1);
  expect(contourAt(grid, 1e3, 0)).toBeUndefined();
});

test('proposes a cluster for each tune, and none for a row with no contour', async () => {
  const clusters = await proposeClusters(
    { corpus: sourceOf([...tuneRows(80), { file: 'silent', f0: [] }]) },
    jobContext(),
  );
  expect(new Set(clusters.subarray(0, 4)).size).toBe(4);
  expect([...clusters]).toEqual([...range(80).map((row) => clusters[row % 4]), -1]);
});
