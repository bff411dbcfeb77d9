import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { accentedFiles } from '../support/accents';
import { folderWith } from '../support/folders';
import { test } from './support/fixtures';

test('a folder becomes syllables, and an accepted proposal reaches a tier', async ({ open }) => {
  const unlabelled = accentedFiles(['z'], { isLabelled: false, seed: 2, each: 2 });
  const folder = folderWith({ ...accentedFiles(['a', 'b']).files, ...unlabelled.files });
  const editor = await open(folder);
  await editor.command('Tunemap: Label Accents and Boundaries…');
  await editor.answerFileDialog(`${folder}/`);
  expect(await editor.view.getByLabel('Tier of accents').inputValue()).toBe('tones');
  await editor.view.getByLabel(/^Speakers/).selectOption('By a pattern in the file name');
  await editor.view.getByText('More settings').click();
  await editor.audit('accents form');
  await editor.view.getByRole('button', { name: 'Make the corpus' }).click();

  await editor.view.getByRole('button', { name: 'Test on unseen speakers' }).click();
  await editor.view.getByRole('row', { name: /^Stressed syllables 48 / }).waitFor();
  await editor.audit('accents');
  await editor.view.getByRole('button', { name: 'Close', exact: true }).click();

  await editor.command('Tunemap: Label Accents and Boundaries…');
  await editor.view.getByRole('button', { name: 'Propose the rest' }).click();
  await expect.poll(() => editor.focused()).toMatch(/^z_/);
  const [, name] = /^(z_\d)/.exec(await editor.focused());
  await editor.view.locator('.map').focus();
  await editor.press('Enter');
  await expect.poll(() => editor.isDirty()).toBe(true);

  await editor.command('Tunemap: Write Labels as TextGrid Tiers…');
  await editor.answerFileDialog(join(folder, 'copies'));
  await editor.notification('Wrote 25 TextGrids').waitFor();
  expect(readdirSync(join(folder, 'copies')).filter((file) => file.startsWith('z'))).toEqual([
    `${name}.TextGrid`,
  ]);
  expect(readFileSync(join(folder, 'copies', `${name}.TextGrid`), 'utf8')).toContain('name = "accents"');
});
