// The slips that need a real keyboard, mouse or workbench. The others are in unit/slips.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { tunemap } from '../support/cli';
import { git, repositoryOf, rowsOf, test } from './support/fixtures';
import { labelOnDisk, relabel, shownLabel } from './support/labels';
import type { Workbench } from './support/workbench';

const labelButton = (editor: Workbench, name: string) =>
  editor.view.locator('.label-list').getByRole('button', { name, exact: true });
const labelledCount = async (editor: Workbench) =>
  parseInt(await editor.view.locator('.label-list small.number').innerText());

/** Playwright marks each further `down` as a repeat. */
async function hold({ page }: Workbench, key: string) {
  for (let count = 0; count < 6; count++) await page.keyboard.down(key).then(() => page.waitForTimeout(40));
  await page.keyboard.up(key);
}

/** A command that goes the same way round, so that all keys before it have been acted on. */
async function afterKeys(editor: Workbench) {
  await editor.press('Shift+Slash');
  await editor.view.getByRole('button', { name: 'Close', exact: true }).click();
  await editor.view.locator('.map').focus();
}

test('a held key or a double click answers once', async ({ open }) => {
  const folder = repositoryOf();
  const editor = await open(folder);
  const button = (name: string | RegExp) => editor.view.getByRole('button', { name, exact: true });
  await editor.openMap();
  const before = await labelledCount(editor);

  await labelButton(editor, 'Fall').click();
  await labelButton(editor, 'Rise').click();
  await editor.press('n');
  await expect.poll(() => editor.focused()).toBeDefined();
  const first = await editor.focused();
  await labelButton(editor, 'Fall').dblclick();
  await editor.view.locator('.suggestion').waitFor();
  await editor.command('Tunemap: Go Through Suggestions');
  await editor.view.locator('.queue').waitFor();
  await hold(editor, 'Enter');
  await afterKeys(editor);
  expect(await labelledCount(editor)).toBe(before + 2);
  await editor.save();
  expect([git(folder, 'diff', '--numstat'), labelOnDisk(folder, first)]).toEqual([
    '2\t2\tdata.csv\n',
    'Fall',
  ]);

  // The label waits for the command, which takes the longer way.
  await editor.press('b');
  await editor.press('5');
  await afterKeys(editor);
  expect(await labelledCount(editor)).toBe(before + 2);

  await editor.command('Tunemap: Review Label Changes');
  await button('Step through').click();
  await hold(editor, 'r');
  await afterKeys(editor);
  expect(await editor.view.locator('.review-summary').innerText()).toBe('1 changed');

  await button(/rename or delete t-SNE/).click();
  await button('Delete').dblclick();
  await button('Really delete').waitFor();
  await button('Cancel').click();
  expect(await editor.view.locator('.tab-name').allTextContents()).toEqual(['PCA', 't-SNE']);

  await editor.press('Escape');
  await editor.goTo('f1_01');
  const label = await shownLabel(editor);
  // Typed before the field is there.
  await editor.page.keyboard.type('c2 unclear');
  await expect.poll(() => editor.view.getByRole('textbox', { name: 'Note' }).inputValue()).toBe('2 unclear');
  await button('Cancel').click();
  await editor.view.locator('.map').focus();
  await editor.press('i');
  await editor.view.locator('.inspector .spectrogram').waitFor();
  for (let step = 0; step < 15; step++) await editor.press('Shift+ArrowRight');
  await editor.view.locator('.item-card').getByRole('button', { name: 'Play' }).click();
  await editor.press('Delete');
  await expect.poll(() => editor.view.locator('.readout').textContent()).toContain('unvoiced');
  expect(await shownLabel(editor)).toBe(label);
});

test('undo stays inside a dialog and the blind page, and Save As leaves the shared labels', async ({
  open,
}) => {
  const folder = repositoryOf();
  tunemap(['second-opinion', 'data.csv', '--annotator', 'b', '--size', '5'], { cwd: folder });
  const labelSet = readFileSync(join(folder, 'labels.csv'), 'utf8');
  const editor = await open(folder);
  const button = (name: string) => editor.view.getByRole('button', { name, exact: true });
  await editor.command('Tunemap: Open as Contour Map');
  await button('Show the map').click();
  await editor.mapIsReady();
  const { to } = await relabel(editor, 'f1_01');

  await button('Keys').click();
  await editor.press('Control+z');
  await button('Close').click();
  await button('Label blind').click();
  await editor.view.getByRole('button', { name: /^Level/ }).dblclick();
  await editor.view.getByText('1 of 5 labelled').waitFor();
  await editor.press('Control+z');
  await editor.view.getByText('0 of 5 labelled').waitFor();
  await editor.press('Control+z');
  await editor.page.waitForTimeout(500);
  await editor.press('2');
  await editor.view.getByText('1 of 5 labelled').waitFor();
  await button('Leave and show the map').click();
  await editor.save();
  expect([labelOnDisk(folder, 'f1_01'), rowsOf(folder).flatMap((row) => row.label_b || [])]).toEqual([
    to,
    ['Rise'],
  ]);
  await editor.press('Control+z');
  await editor.press('Control+z');
  await editor.view.locator('.notice', { hasText: `Undid “Label ${to}”: f1_01.` }).waitFor();
  expect(await editor.focused()).toBe('f1_01');

  await labelButton(editor, 'Fall').hover();
  await button('Edit Fall…').click();
  await editor.view.getByRole('textbox', { name: 'Name' }).fill('HL');
  await editor.view.getByRole('textbox', { name: 'Key' }).fill('r');
  await editor.press('Enter');
  await editor.view.getByText('R is the key of “Reject or Revert”').waitFor();
  await editor.audit('label with a letter');
  await editor.view.getByRole('checkbox', { name: 'Take R' }).check();
  await button('Apply').click();
  await editor.view.getByText('is on Shift+R').waitFor();
  await editor.command('File: Save As...');
  await editor.answerFileDialog(join(folder, 'copy.csv'));
  await editor.notification('does not list HL').waitFor();
  expect(rowsOf(folder, 'copy.csv').filter(({ label }) => label === 'HL').length).toBeGreaterThan(20);
  expect(readFileSync(join(folder, 'labels.csv'), 'utf8')).toBe(labelSet);
});

test('in a narrow window and with auto-save, labels and their undoing reach the page and the file', async ({
  open,
  profile,
}) => {
  const folder = repositoryOf();
  const original = readFileSync(join(folder, 'data.csv'), 'utf8');
  mkdirSync(join(folder, '.vscode'));
  writeFileSync(join(folder, '.vscode/settings.json'), '{ "files.autoSave": "afterDelay" }');
  const editor = await open(folder);
  await editor.page.setViewportSize({ width: 900, height: 700 });
  await editor.openMap();
  const { from, to } = await relabel(editor, 'f1_01');
  await expect.poll(() => labelOnDisk(folder, 'f1_01')).toBe(to);
  await editor.press('Control+z');
  await expect.poll(() => shownLabel(editor)).toBe(from);
  await expect.poll(() => readFileSync(join(folder, 'data.csv'), 'utf8')).toBe(original);

  // Keys with no pause between them put off both the save and VS Code's own backup.
  const backups = join(profile, 'User/globalStorage/tunemap.tunemap/backups');
  const isBackedUp = () =>
    existsSync(backups) &&
    readdirSync(backups).some(
      (name) => name.endsWith('.json') && readFileSync(join(backups, name), 'utf8').includes('f1_01'),
    );
  let presses = 0;
  while (!isBackedUp() && presses < 200) {
    await editor.press(String(1 + (presses++ % 2)));
    await editor.page.waitForTimeout(100);
  }
  expect([isBackedUp(), labelOnDisk(folder, 'f1_01')]).toEqual([true, from]);

  const boxOf = (selector: string) => editor.view.locator(selector).first().boundingBox();
  for (const panels of [['Table'], ['Find'], ['Review', 'Pitch track']]) {
    for (const name of panels) await editor.view.getByRole('button', { name, exact: true }).click();
    const parts = [
      '.map',
      '.panel.bottom',
      '.sidebar-frame',
      ...(panels[0] === 'Table' ? [] : ['.panel.side']),
    ];
    const boxes = await Promise.all(parts.map(boxOf));
    const overlap = (a, b, at, size) =>
      Math.min(a[at] + a[size], b[at] + b[size]) - Math.max(a[at], b[at]) > 1;
    await editor.audit(`narrow ${panels[0]}`);
    boxes.forEach((a, index) =>
      boxes.slice(0, index).forEach((b, other) => {
        expect(
          overlap(a, b, 'x', 'width') && overlap(a, b, 'y', 'height'),
          `${parts[index]} ${parts[other]}`,
        ).toBe(false);
      }),
    );
    if (panels[0] !== 'Table') continue;
    const [label, table] = await Promise.all(['.corpus-table .chip', '.corpus-table'].map(boxOf));
    expect(label.x + label.width).toBeLessThan(table.x + table.width);
  }
});
