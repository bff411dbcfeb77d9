import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { git, repositoryOf, test } from './support/fixtures';
import { labelOnDisk, relabel, shownLabel } from './support/labels';

test('no label is lost to a read-only file, a link, a deletion, a reloaded page or a rename', async ({
  open,
}) => {
  const folder = repositoryOf();
  const path = join(folder, 'data.csv');
  const editor = await open(folder, ['--disable-3d-apis']);
  await editor.openMap();
  expect(await editor.view.locator('.map canvas').getAttribute('data-painter')).toBe('software');

  const first = await relabel(editor, 'f1_01');
  chmodSync(path, 0o444);
  await editor.press('Control+s');
  await editor.notification(/read-only|permission is denied/).waitFor();
  expect(git(folder, 'diff', '--numstat')).toBe('');
  chmodSync(path, 0o644);
  await editor.command('Notifications: Clear All Notifications');

  mkdirSync(join(folder, 'store'));
  renameSync(path, join(folder, 'store/real.txt'));
  symlinkSync('store/real.txt', path);
  await editor.save();
  expect(lstatSync(path).isSymbolicLink()).toBe(true);
  expect(labelOnDisk(folder, 'f1_01', 'store/real.txt')).toBe(first.to);

  const second = await relabel(editor, 'f1_02');
  await editor.command('Developer: Reload Webviews');
  await editor.view.getByText('Click a contour to hear it.').waitFor();
  await editor.mapIsReady();
  await editor.goTo('f1_02');
  expect(await shownLabel(editor)).toBe(second.to);

  rmSync(path);
  const warning = editor.view.getByText('The last version that could be read is shown');
  await warning.waitFor();
  await editor.save();
  await warning.waitFor({ state: 'detached' });
  expect([labelOnDisk(folder, 'f1_01'), labelOnDisk(folder, 'f1_02')]).toEqual([first.to, second.to]);

  const third = await relabel(editor, 'f1_03');
  await editor.command('File: Reveal Active File in Explorer View');
  await editor.page
    .locator('.explorer-folders-view .monaco-list-row.focused', { hasText: 'data.csv' })
    .waitFor();
  await editor.press('F2');
  await editor.page.locator('.explorer-folders-view input').fill('renamed.csv');
  await editor.press('Enter');
  await expect.poll(() => labelOnDisk(folder, 'f1_03', 'renamed.csv')).toBe(third.to);
  expect(existsSync(path)).toBe(false);
});

test('two map tabs and a text tab of one file stay in step', async ({ open }) => {
  const folder = repositoryOf();
  const editor = await open(folder);
  await editor.openMap();
  const counts = () => editor.view.locator('.label-list li > .number').allTextContents();
  const before = await counts();
  await editor.command('View: Split Editor Down');
  await expect.poll(() => editor.page.locator('iframe.webview:visible').count()).toBe(2);
  await editor.mapIsReady();
  const { to } = await relabel(editor, 'f1_01');
  const edited = await counts();
  expect(edited).not.toEqual(before);
  await editor.command('View: Close Editor');
  await expect.poll(() => editor.page.locator('iframe.webview:visible').count()).toBe(1);
  await expect.poll(counts).toEqual(edited);

  await editor.command('Tunemap: Open as Text');
  await editor.page.locator('.view-line').first().click();
  await editor.press('Control+End');
  await editor.page.keyboard.type('added');
  await editor.save();
  await editor.page.locator('.tab.dirty').click();
  await editor.view.getByText('Line 182').waitFor();
  await editor.save();
  expect(readFileSync(join(folder, 'data.csv'), 'utf8')).toMatch(
    new RegExp(`^f1_01.*,${to},[^]*\\nadded$`, 'm'),
  );
});
