import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { applyEdits } from '../../src/corpus/table/edits';
import { folderWith } from '../support/folders';
import { corpusOf } from '../support/tables';
import { rowsOf, sampleFolder, test } from './support/fixtures';

test('speakers are learnt from some rows and proposed for the rest, and a voice is found again', async ({
  open,
}) => {
  const folder = folderWith();
  cpSync(sampleFolder, folder, { recursive: true });
  const sample = corpusOf(readFileSync(join(folder, 'data.csv')));
  const speakers = sample.texts('speaker');
  const speakerOf = (file: string) => speakers[sample.files.indexOf(file)];
  const cells = speakers.map((speaker, row) => ({ row, column: 'who', value: row % 3 === 0 ? speaker : '' }));
  writeFileSync(join(folder, 'data.csv'), applyEdits(sample.table, { cells }));
  const editor = await open(folder);
  await editor.openMap();

  await editor.command('Tunemap: Learn This Column from Audio…');
  await editor.view.getByRole('dialog').getByRole('combobox').first().selectOption('who');
  await editor.view.getByRole('dialog').getByRole('combobox').nth(1).selectOption('gmm');
  await editor.audit('learn column');
  await editor.view.getByRole('button', { name: 'Learn', exact: true }).click();
  await editor.view.getByText('Of 60 held-out rows').waitFor();
  await editor.audit('learnt column');
  await editor.view.getByRole('button', { name: 'Suggest for the unlabelled rows' }).click();
  await editor.view.getByText('1 of 120', { exact: true }).waitFor();
  await editor.audit('learnt proposals');
  const accepted = await editor.focused();
  await editor.press('Enter');
  await editor.save();
  expect(rowsOf(folder).find(({ file }) => file === accepted).who).toBe(speakerOf(accepted));

  await editor.command('Tunemap: Save the Learnt Model…');
  await editor.answerFileDialog(join(folder, 'who.json'));
  await editor.view.getByText('The model of who is saved.').waitFor();

  await editor.command('Tunemap: Apply a Saved Model…');
  await editor.answerFileDialog(join(folder, 'who.json'));
  await editor.view.getByText('1 of 119', { exact: true }).waitFor();

  await editor.command('Tunemap: Enrol Further Voices in a Model…');
  await editor.answerFileDialog(join(folder, 'who.json'));
  await editor.view.getByText('has no new label to enrol').waitFor();

  const voice = await editor.focused();
  await editor.command('Tunemap: Rank by Likeness to This Voice');
  await editor.view.getByText('1 of 179', { exact: true }).waitFor();
  expect(speakerOf(await editor.focused())).toBe(speakerOf(voice));
});

test('imported turns open as a table that plays and labels, and that can be given contours', async ({
  open,
}) => {
  const turns = ['f1_01', 'f1_02', 'f1_03', 'm1_01', 'm1_02', 'm1_03'];
  const rttm = turns.map((file) => `SPEAKER ${file} 1 0.1 0.8 <NA> <NA> ${file[0]} <NA> <NA>\n`).join('');
  const folder = folderWith({ 'turns.rttm': rttm });
  cpSync(sampleFolder, folder, { recursive: true });
  const editor = await open(folder);
  await editor.command('Tunemap: Import Speaker Turns (RTTM)…');
  await editor.answerFileDialog(join(folder, 'turns.rttm'));
  await editor.answerFileDialog(join(folder, 'turns.csv'));
  await editor.view.getByRole('cell', { name: 'f1_02' }).click();
  await expect.poll(async () => (await editor.sounds()).at(-1)).toBeCloseTo(0.8, 1);
  await editor.press('2');
  await expect.poll(() => editor.focused()).toBe('f1_03 0.1–0.9 s');
  await editor.audit('table without contours');

  await editor.view.getByRole('button', { name: 'Add contours' }).click();
  await editor.mapIsReady();
  const rows = rowsOf(folder, 'turns.csv');
  expect(rows.map(({ file, label }) => [file, label])).toEqual(
    turns.map((file) => [file, file === 'f1_02' ? 'Rise' : '']),
  );
  expect(rows.map(({ f0 }) => JSON.parse(f0).length)).toEqual(Array(6).fill(30));
});
