import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { expect } from 'vitest';
import { folderWith } from '../support/folders';
import { babble, quiet, recordingOf } from '../support/speech';
import { rowsOf, test } from './support/fixtures';

test('a folder is triaged, heard by rank and on the timeline, compared, and scored by the answers', async ({
  open,
}) => {
  const turns = range(12).flatMap((turn) => [
    babble(turn === 7 ? 3 : 2, { excited: turn === 7, seed: turn }),
    quiet(2),
  ]);
  const folder = folderWith({ 'recordings/a.wav': recordingOf(...turns) });
  const editor = await open(folder);
  const button = (name: string) => editor.view.getByRole('button', { name, exact: true });
  await editor.command('Tunemap: Triage Recordings…');
  await editor.answerFileDialog(join(folder, 'recordings/'));
  await button('New corpus…').click();
  await editor.answerFileDialog(join(folder, 'segments.csv'));
  await editor.view.getByText('segments.csv', { exact: true }).waitFor();
  await editor.audit('triage form');
  await button('Triage').click();
  await editor.mapIsReady();

  await button('Hear the most excited').click();
  await expect.poll(() => editor.focused()).toMatch(/^a\.wav 27\.\d+–31/);
  await editor.view.getByRole('img', { name: 'Close-up' }).click({ position: { x: 10, y: 10 } });
  await expect.poll(() => editor.sounds()).toContain(10);
  expect(await editor.focused()).toMatch(/^a\.wav 0–/);
  await editor.audit('triage');

  await editor.command('Tunemap: Compare Which Is More Excited');
  for (const pair of [1, 2, 3]) {
    await editor.view.getByText(`Pair ${pair} of 6`).waitFor();
    await editor.press('1');
  }
  await editor.view.getByText('Pair 4 of 6').waitFor();
  await editor.audit('comparisons');
  await button('Close').click();
  expect(rowsOf(folder, 'segments.pairs.csv')).toHaveLength(3);

  await button('Train…').click();
  await editor.view.getByRole('dialog').getByRole('button', { name: 'Train…' }).click();
  await editor.answerFileDialog(join(folder, 'model.json'));
  await editor.view.getByText('and 3 comparisons').waitFor();
  await editor.audit('arousal model');
  await button('Score this corpus').click();
  await editor.save();
  expect(new Set(rowsOf(folder, 'segments.csv').map((row) => row.scored_by))).toEqual(
    new Set(['model.json']),
  );

  await editor.command('Tunemap: Export Label Tracks…');
  await button('Export…').click();
  await editor.answerFileDialog(join(folder, 'recordings/'));
  await expect.poll(() => existsSync(join(folder, 'recordings/a.triage.TextGrid'))).toBe(true);

  await editor.command('Tunemap: Triage Recordings…');
  await editor.answerFileDialog(join(folder, 'recordings/'));
  await editor.view
    .getByRole('group', { name: 'Corpus' })
    .getByText('segments.csv', { exact: true })
    .waitFor();
});
