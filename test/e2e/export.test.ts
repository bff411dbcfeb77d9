import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { repositoryOf, rowsOf, test } from './support/fixtures';

test('the map in view is exported as a figure of every row', async ({ open }) => {
  const folder = repositoryOf();
  const editor = await open(folder);
  await editor.openMap();
  await editor.command('Tunemap: Export…');
  await editor.view.getByRole('dialog', { name: 'Export' }).waitFor();
  await editor.audit('export');
  await editor.view.getByRole('button', { name: 'Export…' }).last().click();
  const path = join(folder, 'figure.svg');
  await editor.answerFileDialog(path);
  await expect.poll(() => existsSync(path)).toBe(true);
  expect(readFileSync(path, 'utf8')).toContain(`map of ${rowsOf(folder).length} rows`);
  await editor.view.getByRole('button', { name: 'Open', exact: true }).click();
  await editor.page.locator('.tab.active', { hasText: 'figure.svg' }).waitFor();
});
