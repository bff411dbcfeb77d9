import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { cliPath, tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { repositoryIn } from '../support/git';
import { rowsOf, sampleFolder, test } from './support/fixtures';
import { labelOnDisk, relabel } from './support/labels';
import type { Workbench } from './support/workbench';

function sampleRepository(name = 'corpus') {
  const folder = join(folderWith(), name);
  cpSync(sampleFolder, folder, { recursive: true });
  const repository = repositoryIn(folder);
  repository.commit('Add the corpus');
  return { ...repository, run: (...args: string[]) => tunemap(args, { cwd: folder }) };
}

const inExplorer = (editor: Workbench, name: string) =>
  editor.page.locator('.explorer-folders-view .monaco-list-row').getByText(name, { exact: true });

test("a review shows one branch's changes, from either branch, and a save races no command", async ({
  open,
}) => {
  const { folder, git, commit, run } = sampleRepository();
  git('branch', 'ana/tunes');
  run('label', 'data.csv', '--set', 'f1_01=Later', 'f1_02=Later', 'f1_03=Later');
  commit('Later labels');
  git('switch', 'ana/tunes');
  run('label', 'data.csv', '--set', 'f1_04=Hers');
  commit('Her label', {}, 'Second annotator');

  const editor = await open(folder);
  const summary = () => editor.view.locator('.review-summary').innerText();
  await editor.openMap();
  await editor.command('Tunemap: Review Against…');
  await editor.pick('main');
  await editor.view.getByText('main, where the branches parted').waitFor();
  await expect.poll(summary).toBe('1 changed');

  await editor.command('Tunemap: Review Against…');
  await editor.pick('Changes on main');
  await editor.page.locator('.tab.active', { hasText: 'data.csv (main)' }).waitFor();
  await expect.poll(summary).toBe('3 changed');
  await editor.view.getByRole('button', { name: 'Step through' }).click();
  await expect.poll(() => editor.sounds()).not.toEqual([]);
  await editor.audit('branch of a colleague');
  await editor.command('View: Close Editor');

  const { to } = await relabel(editor, 'f1_05');
  const others = ['f1_06', 'f1_07', 'f1_08'];
  const label = (file: string) =>
    promisify(execFile)(process.execPath, [
      cliPath,
      'label',
      join(folder, 'data.csv'),
      '--set',
      `${file}=Script`,
    ]);
  await Promise.all([editor.save(), ...others.map(label)]);
  expect(['f1_05', ...others].map((file) => labelOnDisk(folder, file))).toEqual([
    to,
    'Script',
    'Script',
    'Script',
  ]);

  await editor.command('Tunemap: Show History of This Label');
  await editor.view.getByText('Not committed').waitFor();
  commit('Listen again');
  await editor.view.getByText('Listen again').waitFor();
  expect(await editor.view.getByText('Not committed').count()).toBe(0);
});

test('a renamed corpus takes its maps and merge driver along', async ({ open }) => {
  const { folder, git, commit, run } = sampleRepository();
  mkdirSync(join(folder, 'data.maps'));
  const places = rowsOf(folder).map(({ file }, row) => `${file},${row % 9},${row % 7}\n`);
  writeFileSync(join(folder, 'data.maps/Mine.csv'), `file,x,y\n${places.join('')}`);
  run('install-merge-driver', 'data.csv');
  commit('A map, and merging by cell');
  git('mv', 'data.csv', 'tunes.csv');
  const mergesByCell = (name: string) => git('check-attr', 'merge', name).includes('tunemap');

  const editor = await open(folder);
  await editor.openMap();
  await editor.notification('renamed from data.csv. Its settings, maps and merge driver').waitFor();
  await editor.screenshot('renamed corpus');
  await editor.page.getByRole('button', { name: 'Move Them Along' }).click();
  await editor.view.locator('.tab-name', { hasText: 'Mine' }).waitFor();
  await expect.poll(() => mergesByCell('tunes.csv')).toBe(true);

  await editor.command('File: Reveal Active File in Explorer View');
  await editor.page
    .locator('.explorer-folders-view .monaco-list-row.focused', { hasText: 'tunes.csv' })
    .waitFor();
  await editor.press('F2');
  await editor.page.locator('.explorer-folders-view input').fill('final.csv');
  await editor.press('Enter');
  await expect.poll(() => mergesByCell('final.csv')).toBe(true);
  expect(existsSync(join(folder, 'final.maps/Mine.csv'))).toBe(true);
});

test('a corpus opens as a map while its sample is open, and no other table does', async ({
  open,
  profile,
}) => {
  const { folder, run } = sampleRepository('Zoë [1]');
  run('second-opinion', 'data.csv', '--annotator', 'b', '--size', '1');
  const hasRule = () => readFileSync(join(profile, 'User/settings.json'), 'utf8').includes('Zoë');
  const editor = await open(folder);
  const text = editor.page.locator('.editor-instance .view-lines');
  // The window reads its settings again some time after they are written.
  const heeded = () => editor.page.waitForTimeout(3000);
  await expect.poll(hasRule).toBe(true);
  await heeded();
  await inExplorer(editor, 'data.csv').dblclick();
  await editor.view.getByText('asks for a second opinion').waitFor();
  expect(await text.count()).toBe(0);
  await inExplorer(editor, 'labels.csv').dblclick();
  await text.getByText('label,color').waitFor();

  await editor.command('View: Close All Editors');
  const { file } = rowsOf(folder).find((row) => row.label_b_order === '1');
  run('label', 'data.csv', '--column', 'label_b', '--set', `${file}=Fall`);
  await expect.poll(hasRule).toBe(false);
  await heeded();
  await inExplorer(editor, 'data.csv').dblclick();
  await text.getByText('label_b_order').waitFor();
});
