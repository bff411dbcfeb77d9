import { copyFileSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { folderWith } from '../support/folders';
import { sampleFolder, test } from './support/fixtures';
import { launchBrowser, launchEditor } from './support/launch';
import { Workbench } from './support/workbench';

const markup = '<img src=x onerror=document.title=1>';

test('other tables stay text, and a stranger’s corpus shows as text and reads only what is allowed', async ({
  open,
}) => {
  const outside = folderWith();
  copyFileSync(join(sampleFolder, 'audio/f1_01.ogg'), join(outside, 'far.ogg'));
  const rows = [join(outside, 'far.ogg'), 'absent', 'third'].map(
    (file, row) => `${file},${markup},${markup},"[${row}, 0]","[0, ${row}]","[${row}.5, -9.5, 3]"`,
  );
  const corpus = ['file,info,label,location_PCA,location_t-SNE_dur_01,f0s', ...rows, ''].join('\r\n');
  const folder = folderWith({ 'beast.csv': corpus, 'prices.csv': 'item,price\na,1\n' });
  const editor = await open(folder);

  await editor.page.locator('.explorer-item', { hasText: 'prices.csv' }).click();
  await editor.page.locator('.view-line', { hasText: 'item,price' }).waitFor();
  await editor.page.getByRole('button', { name: 'Open as Contour Map' }).click();
  await editor.view.getByText('there is no "file" column').waitFor();
  await editor.view.getByRole('button', { name: 'Open as text' }).click();
  await editor.page.locator('.view-line', { hasText: 'item,price' }).waitFor();
  await editor.command('View: Close All Editors');

  await editor.page.locator('.explorer-item', { hasText: 'beast.csv' }).click({ button: 'right' });
  await editor.page.getByRole('menuitem', { name: 'Open as Contour Map' }).hover();
  await editor.press('Enter');
  await editor.mapIsReady();
  expect(await editor.view.locator('.tab-name').allTextContents()).toEqual(['PCA', 't-SNE_dur_01']);
  await editor.goTo('absent');
  await editor.press('Space');
  await editor.view.getByText(`Tried ${join(folder, 'absent')}`).waitFor();
  expect(await editor.view.locator('.item-card .info').innerText()).toBe(markup);
  expect(await editor.view.locator('img').count()).toBe(0);
  const hums = await editor.sounds();
  expect(hums.at(-1)).toBeCloseTo(0.9);
  await editor.audit('no recording');

  await editor.goTo('far.ogg');
  await editor.press('Space');
  await editor.view.getByRole('button', { name: 'Allow folder…' }).waitFor();
  expect(await editor.sounds()).toEqual(hums);
  await editor.view.getByRole('button', { name: 'Allow folder…' }).click();
  await editor.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Allow' }).click();
  await editor.view.getByRole('button', { name: 'Play', exact: true }).click();
  await expect.poll(() => editor.sounds()).toHaveLength(hums.length + 1);

  const elsewhere = folderWith({ 'absent.ogg': readFileSync(join(outside, 'far.ogg')) });
  await editor.goTo('absent');
  await editor.press('Space');
  await editor.view.getByRole('button', { name: 'Locate the recordings…' }).click();
  await editor.answerFileDialog(`${elsewhere}/`);
  await editor.view.getByText('There is no recording').waitFor({ state: 'detached' });
  await expect.poll(async () => (await editor.sounds()).at(-1)).toBe((await editor.sounds())[hums.length]);
  expect(readFileSync(join(folder, 'tunemap.json'), 'utf8')).toContain(basename(elsewhere));

  await editor.view.getByRole('button', { name: /rename or delete PCA/ }).click();
  await editor.view.getByRole('textbox', { name: 'Name' }).fill('First');
  await editor.view.getByRole('button', { name: 'Rename', exact: true }).click();
  await editor.view.locator('.tab-name', { hasText: 'First' }).waitFor();
  await editor.save();
  expect(readFileSync(join(folder, 'beast.csv'), 'utf8')).toBe(
    corpus.replace('location_PCA', 'location_First'),
  );
});

test('Restricted Mode opens the sample, drawn by WebGL2 when that is asked for', async () => {
  const server = await launchEditor({
    'security.workspace.trust.enabled': true,
    'security.workspace.trust.startupPrompt': 'never',
    'security.workspace.trust.untrustedFiles': 'open',
    'tunemap.renderer': 'webgl',
  });
  const browser = await launchBrowser();
  try {
    const editor = await Workbench.open(browser, server.url, folderWith({ 'notes.txt': '' }));
    await editor.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
    await editor.command('Tunemap: Open Sample Corpus');
    await editor.mapIsReady();
    const canvas = editor.view.locator('.map canvas');
    expect(await canvas.getAttribute('data-painter')).toBe('webgl');
    // A picture of one colour would compress to a few kilobytes.
    expect((await canvas.screenshot()).length).toBeGreaterThan(20_000);
    await editor.screenshot('webgl');
    await editor.press('n');
    await expect.poll(() => editor.sounds()).toHaveLength(1);
  } finally {
    await browser.close();
    server.stop();
  }
});
