import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folderWith } from '../support/folders';
import { rowsOf, sampleFolder, test } from './support/fixtures';

test('a folder of recordings becomes a map, with a reason for the file that is skipped', async ({ open }) => {
  const folder = folderWith({ 'audio/empty.wav': '' });
  cpSync(join(sampleFolder, 'audio'), join(folder, 'audio'), { recursive: true });
  const editor = await open(folder);
  await editor.command('Tunemap: Create Corpus from Recordings…');
  await editor.answerFileDialog(join(folder, 'audio'));
  const { view } = editor;
  await view.locator('.example path').first().waitFor();
  await editor.audit('create corpus');

  await view.getByLabel(/^Speakers/).selectOption('By a pattern in the file name');
  await view.getByLabel('Speaker pattern').fill('(');
  await view.getByRole('alert').getByText('pattern cannot be used').waitFor();
  await view.getByLabel(/^Speakers/).selectOption('one');
  await view.getByLabel('Points in a contour').fill('20');
  await view.getByRole('button', { name: 'New corpus…' }).click();
  await editor.answerFileDialog(join(folder, 'mine.csv'));
  await view.getByText('mine.csv').waitFor();
  await view.getByRole('button', { name: 'Create corpus' }).click();

  await view.locator('details', { hasText: 'is empty' }).waitFor();
  await view.getByRole('button', { name: 'Open the map' }).click();
  await editor.mapIsReady();
  const rows = rowsOf(folder, 'mine.csv');
  expect(rows).toHaveLength(rowsOf(sampleFolder).length);
  expect([rows[0].speaker, JSON.parse(rows[0].f0).length]).toEqual(['', 20]);

  await editor.command('Tunemap: Create Corpus from Recordings…');
  await view.getByRole('button', { name: 'Update corpus' }).waitFor();
  await view.getByText('mine.csv').waitFor();
  expect(await view.getByLabel('Points in a contour').inputValue()).toBe('20');
});

test('a table with unusual columns is imported after asking for them', async ({ open }) => {
  const points = ['a', 'b', 'c', 'd'].flatMap((clip, slope) =>
    [0, 1, 2].map((step) => `${clip},${step * (slope - 2)}`),
  );
  const folder = folderWith({ 'points.csv': ['clip,height', ...points].join('\n') });
  const editor = await open(folder);
  await editor.command('Tunemap: Import Table of Pitch Points…');
  await editor.answerFileDialog(join(folder, 'points.csv'));
  await editor.view.getByLabel('Column of recordings').selectOption('clip');
  await editor.view.getByRole('alert').getByText('with “Column of pitch”').waitFor();
  await editor.view.getByLabel('Column of pitch').selectOption('height');
  await editor.view.getByLabel('Unit').selectOption('Semitones');
  await editor.audit('import');
  await editor.view.getByRole('button', { name: 'Import', exact: true }).click();
  await editor.mapIsReady();
  expect(rowsOf(folder, 'points-corpus.csv')[3]).toEqual({ file: 'd', label: '', f0: '[0, 1, 2]' });
});
