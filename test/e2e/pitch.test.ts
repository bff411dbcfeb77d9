import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { voiceWav } from '../support/voices';
import { rowsOf, test } from './support/fixtures';

test('a doubtful track is heard and corrected by keyboard, and the correction outlives extraction', async ({
  open,
}) => {
  const glides = [-40, -20, 0, 20, 40].map((slope, index) => [
    `s_${index}.wav`,
    voiceWav({ f0Hz: (seconds) => 200 + slope * seconds }),
  ]);
  const creaky = voiceWav({ f0Hz: (seconds) => (seconds < 0.7 ? 200 : 100) });
  const cwd = folderWith({ ...Object.fromEntries(glides), 's_9.wav': creaky });
  const extract = () =>
    expect(tunemap(['extract', '.', '--out', 'data.csv', '--speaker', '^(s)'], { cwd }).status).toBe(0);
  const lastPoint = () => JSON.parse(rowsOf(cwd).at(-1).f0).at(-1);
  extract();
  const halved = lastPoint();

  const editor = await open(cwd);
  await editor.openMap();
  await editor.command('Tunemap: Go Through Doubtful Pitch Tracks');
  await editor.view.locator('.inspector .spectrogram').waitFor();
  expect(await editor.focused()).toBe('s_9.wav');
  const readout = () => editor.view.locator('.readout').textContent();
  await expect.poll(readout).toContain('median 100 Hz');
  await editor.audit('inspector');

  const panelHeight = async () => (await editor.view.locator('.panel.bottom').boundingBox()).height;
  const [usual, sash] = [await panelHeight(), await editor.view.locator('.sash.top').boundingBox()];
  await editor.page.mouse.move(sash.x + 200, sash.y + 3);
  await editor.page.mouse.down();
  await editor.page.mouse.move(sash.x + 200, sash.y + 83, { steps: 3 });
  await editor.page.mouse.up();
  await expect.poll(async () => usual - (await panelHeight())).toBeCloseTo(80, -1);

  await editor.press('h');
  await expect.poll(async () => (await editor.sounds()).at(-1)).toBeCloseTo(0.3, 1);
  await editor.press('Delete');
  await expect.poll(readout).toContain('unvoiced');
  await expect.poll(() => editor.isDirty()).toBe(true);
  await editor.press('Control+z');
  await expect.poll(readout).toContain('median 100 Hz');
  await editor.press('ArrowUp');
  await expect.poll(readout).toContain('median 200 Hz');
  await editor.save();

  expect(rowsOf(cwd).at(-1).f0_edits).toMatch(/^pitch 0\.[67]\d*-[\d.]+( (19|20)\d)+ Hz$/);
  expect(lastPoint()).toBeCloseTo(halved + 240, 0);
  const saved = readFileSync(join(cwd, 'data.csv'), 'utf8');
  extract();
  expect(readFileSync(join(cwd, 'data.csv'), 'utf8')).toBe(saved);
});
