import { expect } from 'vitest';
import { alignedSpeech, oddWord } from '../support/aligned-speech';
import { folderWith } from '../support/folders';
import { rowsOf, test } from './support/fixtures';

test('a model of prosody finds the odd word, plays its sentence, and is rated blind', async ({ open }) => {
  const folder = folderWith(alignedSpeech());
  const editor = await open(folder);
  const button = (name: string | RegExp) => editor.view.getByRole('button', { name, exact: true });
  await editor.command('Tunemap: Model Prosody in Context…');
  await editor.answerFileDialog(`${folder}/`);
  await editor.view.getByLabel('BERT').check();
  await editor.audit('prosody form');
  await button('Start').click();
  const consent = editor.page.locator('.monaco-dialog-box');
  expect(await consent.innerText()).toMatch(/model \S+\/\S+\?[^]*fetch \d+ MB/);
  await consent.getByRole('button', { name: 'Cancel' }).click();

  await editor.view.getByLabel('BERT').uncheck();
  await button('Start').click();
  await editor.view.getByText('gap closed').waitFor({ timeout: 180_000 });
  await button('Close').click();

  await button(/Queues/).click();
  await button(/Surprising words/).click();
  await editor.view.locator('.sentence-chart').waitFor();
  expect(await editor.focused()).toContain(oddWord.file);
  await button('Predicted').click();
  await expect.poll(async () => (await editor.sounds()).at(-1)).toBeGreaterThan(1);
  await editor.audit('prosody in context');

  await editor.command('Tunemap: Run a Listening Test…');
  await editor.view.getByLabel('Listener').fill('test');
  await editor.view.getByLabel('Sentences').fill('1');
  await button('Start').click();
  for (const [index, letter] of [...'ABCD'].entries()) {
    expect(await button('Save and go on').isDisabled()).toBe(true);
    await button(letter).click();
    await editor.view.getByLabel(`Rating of ${letter}`).fill(String(index + 91));
  }
  expect(await editor.view.locator('body').innerHTML()).not.toMatch(/oracle|baseline/i);
  await editor.audit('listening test');
  await button('Save and go on').click();
  await button('Show results').click();
  await editor.view.getByText('Trials: 1').waitFor();
  const [{ natural, oracle, predicted, baseline }] = rowsOf(folder, 'words.ratings.csv');
  expect([natural, oracle, predicted, baseline].sort()).toEqual(['91', '92', '93', '94']);
});
