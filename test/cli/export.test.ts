import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { sourceOf, tuneRows } from '../support/shapes';

test('draws a corpus that has no map as a PNG of 600 dots an inch', () => {
  const cwd = folderWith({ 'data.csv': sourceOf(tuneRows(20)).bytes });
  expect(tunemap(['export', 'data.csv', '--as', 'figure', '--out', 'map.png'], { cwd }).status).toBe(0);
  const png = readFileSync(join(cwd, 'map.png'));
  expect([
    png.toString('latin1', 1, 4),
    png.readUInt32BE(16),
    png.readUInt32BE(png.indexOf('pHYs') + 4),
  ]).toEqual(['PNG', 4017, 23622]);
});

test.each([
  [['--as', 'means'], 'has no "阴"'],
  [['--as', 'counts'], 'cannot be a .png file. End its name with .csv.'],
  [['--as', 'figure', '--map', 'UMAP'], 'no map named "UMAP"'],
])('writes nothing for %j if it would be wrong', (args, message) => {
  const cwd = folderWith({ 'data.csv': 'file,label,f0\na,阴平,"[1, 2]"\n' });
  const { status, stderr } = tunemap(['export', 'data.csv', ...args, '--out', 'out.png'], { cwd });
  expect([status, existsSync(join(cwd, 'out.png'))]).toEqual([2, false]);
  expect(stderr).toContain(message);
});
