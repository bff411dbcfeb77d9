import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { git, repositoryOf, rowsOf, test } from './support/fixtures';
import { labelOnDisk, relabel, shownLabel } from './support/labels';

test('undo, redo, revert, Save As and auto-save behave as in any editor', async ({ open }) => {
  const folder = repositoryOf();
  const original = readFileSync(join(folder, 'data.csv'));
  const editor = await open(folder);
  await editor.openMap();
  const { from, to } = await relabel(editor, 'f1_01');
  await editor.save();

  await editor.press('Control+z');
  await expect.poll(() => shownLabel(editor)).toBe(from);
  await editor.save();
  expect(readFileSync(join(folder, 'data.csv')).equals(original)).toBe(true);

  await editor.press('Control+Shift+z');
  await expect.poll(() => shownLabel(editor)).toBe(to);
  await editor.command('File: Revert File');
  await expect.poll(() => shownLabel(editor)).toBe(from);
  await expect.poll(() => editor.isDirty()).toBe(false);

  const second = await relabel(editor, 'f1_02');
  await editor.command('File: Save As...');
  await editor.answerFileDialog(join(folder, 'copy.csv'));
  await expect.poll(() => labelOnDisk(folder, 'f1_02', 'copy.csv')).toBe(second.to);
  expect(readFileSync(join(folder, 'data.csv')).equals(original)).toBe(true);

  await editor.page.locator('.tab.active', { hasText: 'copy.csv' }).waitFor();
  await editor.mapIsReady();
  mkdirSync(join(folder, '.vscode'));
  writeFileSync(join(folder, '.vscode/settings.json'), '{ "files.autoSave": "afterDelay" }');
  await editor.page.locator('.explorer-item', { hasText: '.vscode' }).waitFor();
  const third = await relabel(editor, 'f1_03');
  await expect.poll(() => labelOnDisk(folder, 'f1_03', 'copy.csv')).toBe(third.to);
});

test('a label given after a save and an undo, or during a save, leaves the tab unsaved', async ({ open }) => {
  const folder = repositoryOf();
  const editor = await open(folder);
  await editor.openMap();
  const { from } = await relabel(editor, 'f1_01');
  await editor.save();
  await editor.press('Control+z');
  await expect.poll(() => shownLabel(editor)).toBe(from);
  const { to } = await relabel(editor, 'f1_02');
  await editor.page.waitForTimeout(1000);
  await editor.save();
  expect([labelOnDisk(folder, 'f1_01'), labelOnDisk(folder, 'f1_02')]).toEqual([from, to]);

  // Some of these land while the file is being written.
  for (const delayMs of [0, 5, 15, 40]) {
    await editor.press('3');
    await expect.poll(() => editor.isDirty()).toBe(true);
    await editor.press('Control+s');
    await editor.page.waitForTimeout(delayMs);
    await editor.press('4');
    await editor.page.waitForTimeout(1000);
    if (await editor.isDirty()) await editor.save();
    expect(labelOnDisk(folder, 'f1_02')).toBe(await shownLabel(editor));
  }
});

test('hot exit keeps unsaved labels, and a damaged backup is reported', async ({ open, profile }) => {
  const folder = repositoryOf();
  const editor = await open(folder);
  await editor.openMap();
  const backupOf = (file: string) =>
    readdirSync(join(profile, 'User'), { recursive: true, withFileTypes: true })
      .filter(
        (entry) => entry.isFile() && entry.parentPath.endsWith('backups') && entry.name.endsWith('.json'),
      )
      .map((entry) => join(entry.parentPath, entry.name))
      .find((path) => readFileSync(path, 'utf8').includes(file));
  const reloadOnceBackedUp = async (file: string, damage = false) => {
    await expect.poll(() => backupOf(file)).toBeDefined();
    if (damage) writeFileSync(backupOf(file), readFileSync(backupOf(file)).subarray(0, 50));
    await editor.page.reload();
    await editor.mapIsReady();
  };

  const { to } = await relabel(editor, 'm1_04');
  await reloadOnceBackedUp('m1_04');
  await editor.save();
  expect(labelOnDisk(folder, 'm1_04')).toBe(to);
  expect(git(folder, 'diff', '--numstat')).toBe('1\t1\tdata.csv\n');

  await relabel(editor, 'm1_05');
  await reloadOnceBackedUp('m1_05', true);
  await editor.notification(/backup .* cannot be read/).waitFor();
});

test('a checkout carries unsaved labels over by row, and a real clash is put to the user', async ({
  open,
}) => {
  const folder = repositoryOf();
  const path = join(folder, 'data.csv');
  const [header, ...lines] = readFileSync(path, 'utf8').trimEnd().split('\n');
  const labelAt = header.split(',').indexOf('label');
  const theirs = lines.map((line) =>
    /^f1_0[23]\b/.test(line) ? line.split(',').with(labelAt, 'Theirs').join(',') : line,
  );
  git(folder, 'switch', '--create', 'other');
  writeFileSync(path, `${[header, ...theirs.slice(0, -1).reverse()].join('\n')}\n`);
  git(folder, 'commit', '--all', '--message', 'Reorder, relabel and drop a row');
  git(folder, 'switch', 'main');
  const dropped = rowsOf(folder).at(-1).file;

  const editor = await open(folder);
  await editor.openMap();
  const carried = await relabel(editor, 'f1_01');
  const clashing = await relabel(editor, 'f1_02');
  const homeless = await relabel(editor, dropped);
  git(folder, 'switch', 'other');
  await editor.view.getByText('1 clash between your unsaved edit and the file on disk').waitFor();
  await editor.notification('no row for 1 of your unsaved edits').waitFor();

  await editor.press('Control+s');
  await editor.notification('Choose a value for each').waitFor();
  expect(git(folder, 'diff')).toBe('');

  await editor.view.getByRole('button', { name: 'Listen and choose' }).click();
  await editor.view.getByRole('button', { name: 'Keep your unsaved edit' }).click();
  await editor.press('Control+s');
  await expect.poll(() => labelOnDisk(folder, 'f1_01')).toBe(carried.to);
  expect([labelOnDisk(folder, 'f1_02'), labelOnDisk(folder, 'f1_03')]).toEqual([clashing.to, 'Theirs']);
  expect(git(folder, 'diff', '--numstat')).toBe('2\t2\tdata.csv\n');
  await editor.page.locator('.view-line', { hasText: `${dropped},,,${homeless.to}`.slice(0, 12) }).waitFor();
});
