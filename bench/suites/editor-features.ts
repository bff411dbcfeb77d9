// Every feature through the packaged extension, with an empty cache. Needs SoX and git.
import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser, launchEditor } from '../../test/e2e/support/launch';
import { Workbench } from '../../test/e2e/support/workbench';
import { editorSteps } from '../support/editor-steps';
import { watchHost } from '../support/host-probe';
import { timed } from '../support/measure';
import { makeWorkspace, sizes, type Size } from '../support/workspace';

/** A step's effects on the host, such as a backup or a new suggestion, count towards it. */
const afterStepMs = 1500;

const measure = (size: Size) => async (data: string) => {
  const folder = makeWorkspace(data, size);
  // VS Code's git extension shares the host, and its pauses over thousands of new files are not ours.
  const [server, browser] = [await launchEditor({ 'git.enabled': false }), await launchBrowser()];
  const hostLoad = watchHost(server.profile);
  const editor = await Workbench.open(browser, server.url, folder);
  editor.page.context().setDefaultTimeout(240_000);
  try {
    // Any command activates the extension.
    await editor.command('Tunemap: Forget Allowed Folders');
    await sleep(8000);
    console.log(`The extension host at rest: ${hostLoad().peakMB} MB`);
    console.log(
      '| Step | Seconds | Longest host pause, ms | Peak MB of the host |\n| --- | --- | --- | --- |',
    );
    for (const [name, start, finish] of editorSteps(editor)) {
      await start();
      const { seconds } = await timed(finish);
      await sleep(afterStepMs);
      const { pauseMs, peakMB } = hostLoad();
      console.log(`| ${name} | ${seconds.toFixed(1)} | ${pauseMs} | ${peakMB} |`);
    }
  } finally {
    await editor.screenshot('bench, last step');
    await browser.close();
    server.stop();
  }
};

export const parts = { small: measure(sizes.small), large: measure(sizes.large) };
