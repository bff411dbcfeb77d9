import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { git, repositoryOf, rowsOf, test } from './support/fixtures';
import { drag } from './support/map';

function unlabelledSample(): string {
  const folder = repositoryOf();
  const [header, ...lines] = readFileSync(join(folder, 'data.csv'), 'utf8').trimEnd().split('\n');
  const cleared = lines.map((line) => line.split(',').with(header.split(',').indexOf('label'), '').join(','));
  writeFileSync(join(folder, 'data.csv'), `${[header, ...cleared].join('\n')}\n`);
  git(folder, 'commit', '--all', '--message', 'Clear the labels');
  return folder;
}

test('fifty rows are labelled by keyboard alone, and a cluster by lasso', async ({ open }) => {
  const folder = unlabelledSample();
  const labels = rowsOf(folder, 'labels.csv').map(({ label }) => label);
  const labelled = () =>
    Object.fromEntries(rowsOf(folder).flatMap(({ file, label }) => (label ? [[file, label]] : [])));
  const editor = await open(folder);
  await editor.openMap();

  const expected: Record<string, string> = {};
  await editor.press('n');
  await expect.poll(() => editor.focused()).toBeDefined();
  for (let count = 0; count < 50; count++) {
    const file = await editor.focused();
    expected[file] = labels[count % 3];
    await editor.press(String((count % 3) + 1));
    await expect.poll(() => editor.focused(), { interval: 10 }).not.toBe(file);
  }
  await editor.view.locator('.suggestion').waitFor();
  await editor.save();
  expect(Object.keys(expected)).toHaveLength(50);
  expect(labelled()).toEqual(expected);

  const [suggestedFor, suggested] = [
    await editor.focused(),
    await editor.view.locator('.suggestion .chip').innerText(),
  ];
  await editor.press('Enter');
  await expect.poll(() => editor.focused()).not.toBe(suggestedFor);
  expected[suggestedFor] = suggested;
  await editor.press('b');
  await expect.poll(() => editor.focused()).toBe(suggestedFor);
  await editor.press('c');
  await editor.view.getByRole('textbox').waitFor();
  await editor.page.keyboard.type('creak at 2 s, b unsure');
  await editor.press('Enter');
  await editor.save();
  expect(labelled()).toEqual(expected);
  expect(rowsOf(folder).find(({ file }) => file === suggestedFor).note).toBe('creak at 2 s, b unsure');

  await drag(
    editor,
    [
      [0.02, 0.02],
      [0.5, 0.02],
      [0.5, 0.98],
      [0.02, 0.98],
    ],
    'Shift',
  );
  const size = parseInt(await editor.view.getByText(/\d+ contours selected/).innerText());
  await editor.press('5');
  await editor.save();
  expect(rowsOf(folder).filter(({ label }) => label === labels[4])).toHaveLength(size);
  await editor.press('Control+z');
  await editor.save();
  expect(labelled()).toEqual(expected);

  await editor.view.locator('.label-list li').first().hover();
  await editor.view.getByRole('button', { name: `Edit ${labels[0]}…` }).click();
  await editor.view.getByRole('textbox', { name: 'Name' }).fill('=L+H* !H%');
  await editor.press('Enter');
  await editor.save();
  expect(rowsOf(folder, 'labels.csv').map(({ label }) => label)).toEqual(labels.with(0, '=L+H* !H%'));
  expect(git(folder, 'diff', '--numstat', 'labels.csv')).toBe('1\t1\tlabels.csv\n');
  expect(labelled()[Object.keys(expected)[0]]).toBe('=L+H* !H%');
});

test('maps are made, cancelled, renamed and deleted, and every panel passes axe', async ({ open }) => {
  const folder = repositoryOf();
  const editor = await open(folder);
  await editor.openMap();
  const { view } = editor;
  const button = (name: string | RegExp) => view.getByRole('button', { name, exact: true });

  await editor.goTo('f1_01');
  await button('New map…').click();
  await view.getByLabel('Method').selectOption('umap');
  await editor.audit('panels 1');
  await button('Make map').click();
  await expect.poll(() => existsSync(join(folder, 'data.maps/UMAP.csv'))).toBe(true);
  expect(await editor.focused()).toBe('f1_01');
  expect(JSON.parse(readFileSync(join(folder, 'data.maps/UMAP.json'), 'utf8'))).toMatchObject({
    method: 'umap',
    seed: expect.any(Number),
  });

  await button(/rename or delete UMAP/).click();
  await view.getByRole('textbox', { name: 'Name' }).fill('Mine');
  await button('Rename').click();
  await expect.poll(() => existsSync(join(folder, 'data.maps/Mine.csv'))).toBe(true);
  await button(/rename or delete Mine/).click();
  await button('Delete').click();
  await button('Really delete').click();
  await expect.poll(() => existsSync(join(folder, 'data.maps/Mine.csv'))).toBe(false);

  await button('New map…').click();
  await view.getByLabel('Method').selectOption('rvae10d');
  await button('Make map').click();
  await button(/^Cancel RVAE/).click();
  await expect.poll(() => view.locator('.tab-name').allTextContents()).toEqual(['PCA', 't-SNE']);

  await button('Table').click();
  await button('Find').click();
  await view.getByLabel('Filter by').selectOption('speaker');
  await editor.audit('panels 2');
  await button('Queues').click();
  await button(/^Doubtful labels/).click();
  await view.locator('.neighbours').waitFor();
  await editor.audit('panels 3');
  await button('How well do the labels separate?').click();
  await view.locator('.confusion').waitFor();
  await editor.audit('panels 4');
  await button('Close').click();
  await button('Keys').click();
  await view.locator('.keys').first().waitFor();
  await editor.audit('panels 5');
});
