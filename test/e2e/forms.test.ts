import { cpSync } from 'node:fs';
import { expect } from 'vitest';
import { folderWith } from '../support/folders';
import { sampleFolder, test } from './support/fixtures';

test("a job's dialog shows the options that apply, and remembers them for the corpus", async ({ open }) => {
  const folder = folderWith();
  cpSync(sampleFolder, folder, { recursive: true });
  const editor = await open(folder);
  await editor.openMap();
  const dialog = editor.view.getByRole('dialog');

  await editor.command('Tunemap: New Map…');
  await dialog.getByText('More settings').click();
  expect(await dialog.getByLabel('Neighbours', { exact: true }).count()).toBe(0);
  await dialog.getByLabel(/^Method/).selectOption('umap');
  await dialog.getByLabel('Neighbours', { exact: true }).fill('7');
  await dialog.getByLabel('Name').fill('mine');
  await editor.audit('new map');
  await dialog.getByRole('button', { name: 'Make map' }).click();
  await dialog.waitFor({ state: 'detached' });

  await editor.command('View: Close Editor');
  await editor.openMap();
  await editor.command('Tunemap: New Map…');
  await dialog.getByLabel('Neighbours', { exact: true }).waitFor();
  expect(await dialog.getByLabel('Neighbours', { exact: true }).inputValue()).toBe('7');
  expect(await dialog.getByLabel('Name').inputValue()).toBe('');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  for (const title of [
    'Learn This Column from Audio',
    'Get a Second Opinion',
    'Export',
    'Train the Arousal Model',
  ]) {
    await editor.command(`Tunemap: ${title}…`);
    await dialog.waitFor();
    await editor.audit(`form ${title}`);
    await dialog.getByRole('button', { name: 'Cancel' }).click();
  }
});
