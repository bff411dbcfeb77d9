// The packaged extension in real VS Code, with no graphics card.
import { cpSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'd3-array';
import { formatTable } from '../../src/formats/csv/write';
import { formatNumberList } from '../../src/formats/number-list';
import { matrixRow } from '../../src/numeric/matrix';
import { launchBrowser, launchEditor } from '../../test/e2e/support/launch';
import { Workbench } from '../../test/e2e/support/workbench';
import { folderWith } from '../../test/support/folders';
import { readRealContours, warpedContours } from '../support/contours';
import { watchHost } from '../support/host-probe';
import { timed } from '../support/measure';

const pageProbe = readFileSync(join(import.meta.dirname, '../support/page-probe.js'), 'utf8');

/** Every row is a stretch of one real recording, and every tenth has a label. */
function corpusOf(data: string, rows: number): string {
  const contours = warpedContours(readRealContours(join(data, 'bestiary/data.csv')), rows, 77);
  const cells = Array.from({ length: rows }, (_, row) => {
    const values = matrixRow(contours, row);
    const label = row % 10 === 0 ? (values[29] > values[20] ? 'Rise' : 'Fall') : '';
    return [
      'speech.wav',
      row / 1e7,
      0.7,
      `item ${row % 50}`,
      label,
      formatNumberList(
        values.map((value) => 20 * value),
        1,
      ),
    ];
  });
  const folder = folderWith({
    'data.csv': formatTable(['file', 'start', 'end', 'info', 'label', 'f0'], cells),
  });
  cpSync(join(data, 'bestiary/audio/contour_1072_1_1.wav'), join(folder, 'speech.wav'));
  return folder;
}

async function measure(data: string, rows: number, renderer = 'auto'): Promise<void> {
  const folder = corpusOf(data, rows);
  const path = join(folder, 'data.csv');
  const [server, browser] = [await launchEditor({ 'tunemap.renderer': renderer }), await launchBrowser()];
  const hostLoad = watchHost(server.profile);
  const results: Record<string, unknown> = { rows, megabytes: Math.round(statSync(path).size / 1e6) };
  try {
    const editor = await Workbench.open(browser, server.url, folder);
    editor.page.context().setDefaultTimeout(240_000);
    await editor.page.context().addInitScript(pageProbe);
    await sleep(5000);
    await editor.command('Tunemap: Open as Contour Map');
    const openedAt = Date.now();
    await editor.view.locator('canvas[data-painter]').waitFor();
    const frame = await editor.frame();
    const probe = (call: string) => frame.evaluate<number>(`probe.${call}`);
    results['first picture, ms'] = (await probe('firstPictureAt')) - openedAt;
    await editor.mapIsReady();
    results['t-SNE finished, s'] = (Date.now() - openedAt) / 1000 - 1;
    await editor.view.locator('.map-tabs li:last-child', { hasText: 'kept' }).waitFor();
    await editor.press('n');
    await editor.view.locator('.suggestion').waitFor();
    await sleep(3000);
    results['longest host pause while opening, ms'] = hostLoad().pauseMs;

    results['pan, frames/s'] = await probe('pan()');
    results['zoom, frames/s'] = await probe('zoom()');
    await editor.screenshot(`bench ${rows} ${renderer}`);
    await probe('watchKeys()');
    const presses = [];
    for (let count = 0; count < 20; count++) {
      await sleep(400);
      await editor.press(String(1 + (count % 2)));
      presses.push(await probe('lastKey()'));
    }
    for (const what of ['picture', 'sound']) {
      const times = presses.map((press) => press[what]);
      results[`key to ${what}, ms (median, worst)`] = [median(times), Math.max(...times)]
        .map(Math.round)
        .join(', ');
    }

    const saves = [];
    for (let count = 0; count < 5; count++) {
      await editor.press('1');
      await sleep(500);
      const { ino } = statSync(path);
      const { seconds } = await timed(async () => {
        await editor.press('Control+s');
        while (statSync(path).ino === ino) await sleep(2);
      });
      saves.push(Math.round(1000 * seconds));
      await sleep(700);
    }
    results['save, ms (median, worst)'] = `${median(saves)}, ${Math.max(...saves)}`;
    results['longest host pause while labelling, ms'] = hostLoad().pauseMs;

    await editor.press('t');
    await editor.view.locator('.corpus-table').waitFor();
    await sleep(8000);
    results['table scroll, frames/s'] = await probe('scrollTable()');
    await editor.view.getByRole('button', { name: 'New map…' }).click();
    await editor.view.getByLabel('Method').selectOption('rvae10d');
    await editor.view.getByRole('button', { name: 'Make map' }).click();
    await sleep(1200);
    results['cancel a map, ms'] = await probe('cancelMap()');
  } finally {
    console.table(results);
    await browser.close();
    server.stop();
  }
}

export const parts = {
  small: (data: string) => measure(data, 2000),
  large: (data: string) => measure(data, 100_000),
  'emulated-webgl': (data: string) => measure(data, 100_000, 'webgl'),
};
