import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { applyEdits } from '../../src/corpus/table/edits';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { repositoryIn } from '../support/git';
import { corpusOf, textOf } from '../support/tables';
import { rowsOf, sampleFolder, test } from './support/fixtures';
import type { Workbench } from './support/workbench';

type Repository = ReturnType<typeof repositoryIn>;

const sample = corpusOf(readFileSync(join(sampleFolder, 'data.csv')));
const labels = sample.labels();
const tunes = rowsOf(sampleFolder, 'labels.csv').map(({ label }) => label);
/** Some other label than the sample has for the row. */
const other = (row: number, step = 1): string => tunes[(tunes.indexOf(labels[row]) + step) % tunes.length];

function relabelled(rows: number[], step = 1): Uint8Array {
  return applyEdits(sample.table, {
    cells: rows.map((row) => ({ row, column: 'label', value: other(row, step) })),
  });
}

function sampleCopy(): string {
  const folder = folderWith();
  cpSync(sampleFolder, folder, { recursive: true });
  return folder;
}

const dataIn = (folder: string): string => readFileSync(join(folder, 'data.csv'), 'utf8');

test('a review reverts one change of five, alternate rows merge clean, and a clash is settled by ear', async ({
  open,
}) => {
  const repository = repositoryIn(sampleCopy());
  repository.commit('Add the corpus');
  writeFileSync(join(repository.folder, 'data.csv'), relabelled([0, 1, 2, 3, 4]));
  const editor = await open(repository.folder);
  await editor.openMap();
  await reviewChanges(editor, repository);
  await editor.save();
  repository.git('reset', '--hard', 'HEAD^');
  await mergeBranches(editor, repository);
});

test('added and removed rows are reverted, and a contour that both changed is taken whole', async ({
  open,
}) => {
  const { folder, commit, diverge, attempt } = repositoryIn(sampleCopy());
  tunemap(['install-merge-driver', 'data.csv'], { cwd: folder });
  commit('Add the corpus');
  const committed = dataIn(folder);
  const addRows = [{ values: { file: 'extra', f0: sample.texts('f0')[0] } }];
  writeFileSync(join(folder, 'data.csv'), applyEdits(sample.table, { addRows, removeRows: [1, 2] }));
  const editor = await open(folder);
  await editor.openMap();
  await editor.command('Tunemap: Review Label Changes');
  const section = (title: string) => editor.view.locator('.review-group summary', { hasText: title });
  await section('1 row added').click();
  await section('2 rows removed').click();
  await editor.audit('added and removed rows');
  await editor.view.getByRole('button', { name: 'Remove extra' }).click();
  await section('1 row added').waitFor({ state: 'detached' });
  await section('2 rows removed').click();
  await editor.view.getByRole('button', { name: 'Restore 2 rows' }).click();
  await section('removed').waitFor({ state: 'detached' });
  await editor.save();
  expect(dataIn(folder)).toBe(committed);

  const withContourOf = (row: number) =>
    applyEdits(sample.table, {
      cells: ['f0', 'f0_ref'].map((column) => ({ row: 0, column, value: sample.texts(column)[row] })),
    });
  diverge(withContourOf(3), withContourOf(sample.rowCount - 1));
  expect(attempt('merge', 'theirs').status).toBe(1);
  await editor.view.getByRole('button', { name: 'Listen and choose' }).click();
  await editor.view.getByRole('img', { name: "Each side's contour" }).waitFor();
  await editor.audit('contour clash');
  await editor.view.getByRole('button', { name: 'Take all from theirs (Second annotator)' }).click();
  await editor.view.getByText('1 clash between').waitFor({ state: 'detached' });
  await editor.save();
  expect(dataIn(folder)).toBe(textOf(withContourOf(sample.rowCount - 1)));
});

test('outside git, labels are imported, given blind with nothing leaked, compared and adjudicated', async ({
  open,
}) => {
  const editor = await open(sampleCopy());
  await editor.openMap();
  await importLabels(editor, editor.folder);
  await takeSecondOpinion(editor, editor.folder);
});

test('a sample that someone else drew is offered before the map is shown, and only once', async ({
  open,
}) => {
  const folder = sampleCopy();
  tunemap(['second-opinion', 'data.csv', '--annotator', 'b', '--size', '5'], { cwd: folder });
  const editor = await open(folder);
  await editor.command('Tunemap: Open as Contour Map');
  await editor.view.getByText('asks for a second opinion').waitFor();
  expect(await editor.view.locator('canvas').count()).toBe(0);
  await editor.audit('waiting sample');
  await editor.view.getByRole('button', { name: 'Label blind' }).click();
  await editor.view.getByRole('button', { name: 'Leave and show the map' }).click();
  await editor.mapIsReady();

  await editor.command('View: Close All Editors');
  await editor.openMap();
  await editor.view.locator('.banner', { hasText: '0 of 5 labelled' }).waitFor();
});

async function reviewChanges(editor: Workbench, { folder, commit }: Repository) {
  await editor.command('Tunemap: Review Label Changes');
  const summary = () => editor.view.locator('.review-summary').textContent();
  await expect.poll(summary).toBe('5 changed');

  await editor.view.locator('.review-group summary').first().click();
  await editor.view.getByRole('button', { name: 'Step through' }).click();
  await editor.press('Enter');
  await expect.poll(summary).toBe('5 changed, 1 kept');
  await expect.poll(async () => (await editor.sounds()).length).toBeGreaterThan(0);
  await editor.audit('review');
  const reverted = sample.files.indexOf(await editor.focused());
  await editor.press('r');
  await expect.poll(summary).toBe('4 changed, 1 kept');
  await editor.save();
  expect(dataIn(folder)).toBe(textOf(relabelled([0, 1, 2, 3, 4].filter((row) => row !== reverted))));

  commit('Listen again', {}, 'Second annotator');
  await expect.poll(summary).toBe('0 changed');
  const row = sample.files.indexOf(await editor.focused());
  await editor.press(String(tunes.indexOf(other(row, 2)) + 1));
  await expect.poll(summary).toBe('1 changed');

  await editor.command('Tunemap: Review Against…');
  await editor.page.getByText('Add the corpus').waitFor();
  await editor.audit('review against');
  await editor.pick('Add the corpus');
  await expect.poll(summary).toBe('4 changed');

  await editor.goTo(sample.files[row]);
  await editor.command('Tunemap: Show History of This Label');
  await expect
    .poll(() => editor.view.locator('.history li').allTextContents())
    .toEqual([
      `${other(row, 2)}Not committed`,
      expect.stringMatching(/Second annotator.*Listen again/),
      expect.stringMatching(/Add the corpus/),
    ]);
  await editor.audit('history');
}

async function mergeBranches(editor: Workbench, { folder, git, attempt, commit, diverge }: Repository) {
  await editor.command('Tunemap: Install Git Merge Driver');
  await editor.notification('Git now merges').waitFor();
  commit('Merge by cell');
  diverge(relabelled([0, 2, 4]), relabelled([1, 3, 5]));
  git('merge', '--no-edit', 'theirs');
  expect(dataIn(folder)).toBe(textOf(relabelled([0, 1, 2, 3, 4, 5])));

  git('branch', '--delete', 'theirs');
  diverge(relabelled([6], 2), relabelled([6, 7]));
  expect(attempt('merge', 'theirs').status).toBe(1);
  await editor.view.getByRole('button', { name: 'Listen and choose' }).click();
  await expect.poll(() => editor.focused()).toBe(sample.files[6]);
  await expect.poll(() => editor.sounds()).not.toHaveLength(0);
  await editor.audit('clash');
  await editor.view.getByRole('button', { name: 'Take theirs (Second annotator)' }).click();
  await editor.view.getByText('that was the last of 1').waitFor();

  // The choice lapses with the merge, and in a rebase Enter still keeps the user's own label.
  git('merge', '--abort');
  await editor.save();
  expect(dataIn(folder)).toBe(textOf(relabelled([6], 2)));
  expect(attempt('rebase', 'theirs').status).toBe(1);
  await editor.view.getByRole('button', { name: 'Listen and choose' }).click();
  await editor.view.getByRole('button', { name: 'Keep main (First annotator)' }).waitFor();
  await editor.press('Enter');
  await editor.view.getByText('1 clash between').waitFor({ state: 'detached' });
  await editor.save();
  expect(
    rowsOf(folder)
      .slice(6, 8)
      .map(({ label }) => label),
  ).toEqual([other(6, 2), other(7)]);
}

async function importLabels(editor: Workbench, folder: string) {
  const lines = [0, 1].map(
    (row) => `C:\\study\\${sample.files[row].toUpperCase()}.wav;${other(row).toUpperCase()}`,
  );
  writeFileSync(
    join(folder, 'theirs.csv'),
    ['Filename;Tune', ...lines, 'unknown;Fall', `${sample.files[2]};`].join('\r\n'),
  );
  await editor.command('Tunemap: Review Label Changes');
  await editor.view.getByText('is not in a git repository').waitFor();

  await editor.command('Tunemap: Import Labels from Another Table…');
  await editor.answerFileDialog(join(folder, 'theirs.csv'));
  await editor.page.getByText('where this corpus has').waitFor();
  await editor.audit('import spelling');
  await editor.pick('Use this corpus');
  await expect.poll(() => editor.view.locator('.review-summary').textContent()).toBe('2 changed');
  await editor.view.getByText(/1 label stayed out.*Lines: 4/).waitFor();
  await editor.audit('import labels');
  await editor.save();
  expect(dataIn(folder)).toBe(textOf(relabelled([0, 1])));
}

async function takeSecondOpinion(editor: Workbench, folder: string) {
  await editor.goTo(sample.files[0]);
  const firstOpinion = rowsOf(folder).map(({ label }) => label);
  const colors = rowsOf(folder, 'labels.csv').map(({ color }) => color);
  const secrets = [...new Set([...sample.files, ...sample.texts('info'), ...colors]), '<canvas', 'swatch'];
  const leaks = async (): Promise<string[]> => {
    const html = await (await editor.frame()).content();
    return secrets.filter((secret) => html.includes(secret));
  };
  expect((await leaks()).length).toBeGreaterThan(3);

  await editor.command('Tunemap: Get a Second Opinion…');
  await editor.view.getByLabel('Annotator').fill('b');
  await editor.view.getByLabel('Rows', { exact: true }).fill('12');
  await editor.view.getByLabel('Seed').fill('1');
  await editor.audit('second opinion');
  await editor.view.getByRole('button', { name: 'Draw sample' }).click();
  await editor.view.getByRole('button', { name: 'Label blind', exact: true }).waitFor();
  await editor.save();
  const drawn = rowsOf(folder)
    .filter((row) => row.label_b_order)
    .sort((a, b) => +a.label_b_order - +b.label_b_order);
  expect(new Set(drawn.map(({ speaker }) => speaker)).size).toBe(6);

  await editor.view.getByRole('button', { name: 'Label blind', exact: true }).click();
  const answers = drawn.map(
    ({ label }, index) => tunes[(tunes.indexOf(label) + (index < 2 ? index + 1 : 0)) % tunes.length],
  );
  for (const [index, answer] of answers.entries()) {
    await editor.view
      .locator('.blind-place')
      .getByText(`Item ${index + 1}`, { exact: true })
      .waitFor();
    expect(await leaks()).toEqual([]);
    expect(await editor.view.locator('[aria-current=true]').count()).toBe(0);
    if (index === 3) await editor.audit('blind');
    await editor.press(String(tunes.indexOf(answer) + 1));
  }
  await editor.view.getByRole('button', { name: 'Leave and show the map' }).click();

  await editor.command('Tunemap: Measure Agreement…');
  await expect
    .poll(() => editor.view.locator('.agreement dd').allTextContents())
    .toEqual(['12', '83%', expect.stringContaining('95%'), expect.anything()]);
  await editor.view
    .getByRole('button', { name: `label ${drawn[1].label}, label_b ${answers[1]}: 1`, exact: true })
    .click();
  await expect.poll(() => editor.focused()).toBe(drawn[1].file);
  await editor.audit('agreement');

  await editor.view.getByRole('button', { name: 'Adjudicate 2…' }).click();
  await editor.view.getByRole('button', { name: 'Adjudicate', exact: true }).click();
  await editor.view.getByText('1 of 2', { exact: true }).waitFor();
  await editor.audit('adjudication');
  const settled = await editor.focused();
  await editor.press('1');
  await editor.view.getByText('2 of 2', { exact: true }).waitFor();
  await editor.save();
  const saved = new Map(rowsOf(folder).map((row) => [row.file, row]));
  expect([...saved.values()].map(({ label }) => label)).toEqual(firstOpinion);
  expect(drawn.map(({ file }) => saved.get(file).label_b)).toEqual(answers);
  expect(drawn.map(({ file }) => saved.get(file).label_final)).toEqual(
    drawn.map(({ file, label }, index) => (index >= 2 ? label : file === settled ? tunes[0] : '')),
  );
  expect(tunemap(['check', 'data.csv'], { cwd: folder }).status).toBe(0);
}
