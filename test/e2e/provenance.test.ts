import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { applyEdits } from '../../src/corpus/table/edits';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { corpusOf } from '../support/tables';
import { sampleFolder, test } from './support/fixtures';

test('a map says when its contours have changed, and an export asks before it replaces work', async ({
  open,
}) => {
  const folder = folderWith();
  cpSync(sampleFolder, folder, { recursive: true });
  const [data, places] = [join(folder, 'data.csv'), join(folder, 'data.maps/Mine.csv')];
  tunemap(['map', data, '--method', 'pca', '--name', 'Mine']);
  const before = readFileSync(places, 'utf8');
  const editor = await open(folder);
  await editor.openMap();

  const cells = [0, 1].map((row) => ({ row, column: 'f0', value: '[-100, 100, -100, 100]' }));
  writeFileSync(data, applyEdits(corpusOf(readFileSync(data)).table, { cells }));
  const banner = editor.view.getByRole('region', { name: 'Map out of date' });
  await expect.poll(() => banner.innerText()).toContain('the contours of 2 rows have changed');
  await editor.audit('map out of date');
  await banner.getByRole('button', { name: 'Make it again' }).click();
  await expect.poll(() => readFileSync(places, 'utf8')).not.toBe(before);
  await editor.mapIsReady();
  expect(await banner.count()).toBe(0);

  const grid = join(folder, 'out/f1_01.TextGrid');
  mkdirSync(join(folder, 'out'));
  writeFileSync(grid, 'checked by ear');
  for (const answer of ['Cancel', 'Replace']) {
    expect(readFileSync(grid, 'utf8')).toBe('checked by ear');
    if (answer === 'Cancel') await editor.command('Tunemap: Export…');
    await editor.view.getByRole('dialog').getByRole('combobox').first().selectOption('textgrids');
    await editor.view
      .getByRole('dialog')
      .getByRole('button', { name: /^Export/ })
      .click();
    await editor.answerFileDialog(join(folder, 'out/'));
    const question = editor.page.locator('.monaco-dialog-box');
    expect(await question.innerText()).toContain('Replace f1_01.TextGrid for good?');
    await question.getByRole('button', { name: answer }).click();
  }
  await expect.poll(() => readFileSync(grid, 'utf8')).toContain('IntervalTier');
});
