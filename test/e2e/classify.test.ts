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
  const folder = folderWith({ 'turns.rttm': 'SPEAKER f1_01 1 0.1 0.8 <NA> <NA> s0 <NA> <NA>\n' });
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
  await editor.view.getByRole('button', { name: 'Save model…' }).click();
  await editor.answerFileDialog(join(folder, 'who.json'));
  await editor.view.getByRole('button', { name: 'Suggest for the unlabelled rows' }).click();
  await editor.view.getByText('1 of 120', { exact: true }).waitFor();
  await editor.audit('learnt proposals');
  const accepted = await editor.focused();
  await editor.press('Enter');
  await editor.save();
  expect(rowsOf(folder).find(({ file }) => file === accepted).who).toBe(speakerOf(accepted));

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

  await editor.command('Tunemap: Import Speaker Turns (RTTM)…');
  await editor.answerFileDialog(join(folder, 'turns.rttm'));
  await editor.answerFileDialog(join(folder, 'turns.csv'));
  await editor.page.locator('.tab.active', { hasText: 'turns.csv' }).waitFor();
  expect(rowsOf(folder, 'turns.csv')).toEqual([
    { file: 'f1_01', start: '0.1', end: '0.9', speaker: 's0', label: '' },
  ]);
});
