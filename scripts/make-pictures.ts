// Photographs the packaged extension on the sample corpus, for the README and the walkthrough.
import { join } from 'node:path';
import { repositoryIn } from '../test/support/git';
import { launchBrowser, launchEditor } from '../test/e2e/support/launch';
import { Workbench } from '../test/e2e/support/workbench';
import { folderWith } from '../test/support/folders';
import { cpSync } from 'node:fs';
import { root } from './editor/install';

const folder = folderWith();
cpSync(join(root, 'sample'), folder, { recursive: true });
repositoryIn(folder).commit('Add the corpus');
const server = await launchEditor({
  'workbench.colorTheme': 'Default Dark Modern',
  'breadcrumbs.enabled': false,
});
const browser = await launchBrowser();
try {
  const editor = await Workbench.open(browser, server.url, folder, { width: 1200, height: 720 });
  const photograph = async (name: string) => {
    await editor.page.mouse.move(0, 0);
    await editor.page.waitForTimeout(1500);
    await editor.page.locator('.part.editor').screenshot({ path: join(root, 'media', `${name}.png`) });
  };
  await editor.press('Control+b');
  await editor.openMap();
  await editor.press('n');
  await editor.view.locator('.suggestion').waitFor();
  await editor.press('k');
  await photograph('map');

  await editor.press('k');
  await editor.command('Tunemap: Go Through Suggestions');
  await editor.command('Tunemap: Inspect Pitch Track');
  await editor.view.locator('.spectrogram').waitFor();
  await photograph('label');

  await editor.command('Tunemap: Inspect Pitch Track');
  await editor.command('Tunemap: Go Through Doubtful Labels');
  for (let place = 1; place <= 6; place++) {
    await editor.view.locator('.queue', { hasText: `Doubtful labels${place} of` }).waitFor();
    await editor.press('r');
  }
  await editor.command('Tunemap: Review Label Changes');
  await editor.view.getByRole('button', { name: 'Step through' }).click();
  await editor.save();
  await editor.page.waitForTimeout(6000);
  await photograph('review');

  await editor.command('View: Close All Editors');
  await editor.command('Tunemap: Create Corpus from Recordings…');
  await editor.answerFileDialog(join(folder, 'audio'));
  await editor.view.locator('.example path').first().waitFor();
  await photograph('create');
} finally {
  await browser.close();
  server.stop();
}
