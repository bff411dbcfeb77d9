import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import {
  bestiaryFolder,
  git,
  hasBestiary,
  repositoryOf,
  rowsOf,
  sampleFolder,
  test,
} from './support/fixtures';
import { clickAContour } from './support/map';

const corpora = [['the sample', sampleFolder], ...(hasBestiary ? [['the Bestiary', bestiaryFolder]] : [])];

for (const [name, source] of corpora) {
  test(`a contour of ${name} is clicked, heard and relabelled, and git shows that one cell`, async ({
    open,
  }) => {
    const folder = repositoryOf(source);
    const before = rowsOf(folder);
    const untouched = git(folder, 'status', '--porcelain');
    const editor = await open(folder);
    await editor.openMap();
    expect(await editor.view.locator('.tab-name').allTextContents()).toEqual(['PCA', 't-SNE']);

    const file = await clickAContour(editor);
    await expect.poll(() => editor.sounds()).not.toHaveLength(0);
    await editor.audit(`main job, ${name}`);
    const row = before.findIndex((cells) => cells.file === file);
    const labels = rowsOf(folder, 'labels.csv').map(({ label }) => label);
    const choice = before[row].label === labels[0] ? 1 : 0;
    await editor.press(String(choice + 1));
    await editor.save();

    const lines = git(folder, 'show', 'HEAD:data.csv').split('\n');
    const cells = lines[row + 1].split(',').with(Object.keys(before[0]).indexOf('label'), labels[choice]);
    expect(readFileSync(join(folder, 'data.csv'), 'utf8')).toBe(
      lines.with(row + 1, cells.join(',')).join('\n'),
    );
    expect(git(folder, 'diff', '--numstat')).toBe('1\t1\tdata.csv\n');
    expect(git(folder, 'status', '--porcelain')).toBe(` M data.csv\n${untouched}`);
  });
}
