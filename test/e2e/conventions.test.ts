import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith } from '../support/folders';
import { test } from './support/fixtures';

test('a table from R in semitones asks for its unit, and says how NA was read', async ({ open }) => {
  const rows = Array.from(
    { length: 12 },
    (_, row) => `u${row},${row < 4 ? 'Fall' : 'NA'},"[0, ${row % 3}, ${row - 6}]"\n`,
  );
  const text = `file,label,f0\n${rows.join('')}`;
  const folder = folderWith({ 'data.csv': text });
  const editor = await open(folder);
  await editor.openMap();
  const [unit, emptied] = ['Pitch unit', 'Labels read as empty'].map((name) =>
    editor.view.getByRole('region', { name }),
  );
  await emptied.getByText('8 labels').waitFor();
  await editor.audit('conventions');

  await unit.getByRole('button', { name: 'Set unit…' }).click();
  await editor.view.getByLabel('The pitch values are in').selectOption('Semitones');
  await editor.audit('pitch-unit');
  await editor.view.getByRole('button', { name: 'Set unit', exact: true }).click();
  await unit.waitFor({ state: 'detached' });
  const { corpora } = JSON.parse(readFileSync(join(folder, 'tunemap.json'), 'utf8'));
  expect(corpora['data.csv']).toEqual({ pitchUnit: 'semitones' });

  writeFileSync(join(folder, 'labels.csv'), 'label\nFall\nNA\n');
  await emptied.waitFor({ state: 'detached' });
  expect([await editor.isDirty(), readFileSync(join(folder, 'data.csv'), 'utf8')]).toEqual([false, text]);
});
