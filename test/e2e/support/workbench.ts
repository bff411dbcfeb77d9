import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { BrowserContext, Frame, Page } from 'playwright-core';
import { root } from '../../../scripts/editor/install';

const axeSource = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** A VS Code window on a folder. */
export class Workbench {
  /** Errors that the extension's pages threw, and what `audit` found. Any of them fails the test. */
  readonly errors: string[] = [];

  private constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  static async open(
    context: BrowserContext,
    url: string,
    folder: string,
    viewport = { width: 1400, height: 860 },
  ) {
    context.setDefaultTimeout(45_000);
    await context.addInitScript(recordSounds);
    const workbench = new Workbench(context.pages()[0], folder);
    await workbench.page.setViewportSize(viewport);
    workbench.page.on('pageerror', (error) => {
      if (error.stack?.includes('dist/webview/main.js')) workbench.errors.push(error.stack);
    });
    workbench.page.on('dialog', (dialog) => dialog.accept());
    await workbench.page.goto(`${url}?folder=${encodeURIComponent(folder)}`);
    await workbench.page.locator('.explorer-folders-view').waitFor();
    return workbench;
  }

  /** The page of the map, or of the form, that is in front. */
  get view() {
    return this.page.locator('iframe.webview:visible').last().contentFrame().frameLocator('#active-frame');
  }

  /** The same page, for running script in it. */
  async frame(): Promise<Frame> {
    return (await (await this.view.locator('body').elementHandle()).ownerFrame()) as Frame;
  }

  /** Runs a command from the palette, by its whole title. */
  async command(title: string) {
    const entry = this.page
      .locator('.quick-input-list .monaco-list-row .label-name')
      .getByText(title, { exact: true })
      .first();
    // An extension's commands are listed only some time after the window opens.
    for (let tries = 0; ; tries++) {
      await this.page.keyboard.press('F1');
      const shown = await this.page
        .locator('.quick-input-box input')
        .fill(`>${title}`, { timeout: 5000 })
        .then(() => entry.waitFor({ timeout: 5000 }))
        .then(
          () => true,
          () => false,
        );
      if (shown) return entry.click();
      if (tries === 10) throw new Error(`The palette has no "${title}".`);
      await this.page.keyboard.press('Escape');
    }
  }

  /** Chooses from the quick pick that is open. */
  async pick(text: string) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
    // Its rows stay until the next pick replaces them, and must not be taken for that one's.
    await this.page.waitForTimeout(600);
  }

  /** Answers the file dialog that is open. */
  async answerFileDialog(path: string) {
    const input = this.page.locator('.quick-input-box input');
    await this.page.locator('.quick-input-list .monaco-list-row').first().waitFor();
    await input.fill(path);
    // The dialog looks the path up before it takes Enter.
    while ((await input.isVisible()) && (await input.inputValue()).startsWith(path)) {
      await this.page.waitForTimeout(700);
      await this.page.keyboard.press('Enter');
      await input.waitFor({ state: 'hidden', timeout: 300 }).catch(() => undefined);
    }
  }

  /** Opens the folder's only corpus, or the one named, and waits until every map is computed. */
  async openMap(name?: string) {
    await this.command('Tunemap: Open as Contour Map');
    if (name) await this.pick(name);
    await this.mapIsReady();
  }

  async mapIsReady() {
    await this.view.locator('canvas[data-painter]').waitFor();
    await this.view.locator('.tab-progress').last().waitFor({ state: 'detached' });
    await this.page.waitForTimeout(700);
    await this.view.locator('.map').focus();
    await this.page.waitForTimeout(300);
  }

  press(key: string) {
    return this.page.keyboard.press(key);
  }

  /** The name of the row in focus, or undefined. */
  async focused() {
    return (await this.view.locator('[aria-label="Selected contour"] strong').allTextContents())[0];
  }

  /** Selects a row through the search. */
  async goTo(file: string) {
    await this.view.getByRole('button', { name: 'Find', exact: true }).click();
    await this.view.getByRole('searchbox').fill(file);
    await this.view.getByRole('button', { name: /^Select \d+ match/ }).click();
    await this.view.getByRole('button', { name: 'Show all rows' }).click();
    await this.view.getByRole('button', { name: 'Close Find' }).click();
  }

  isDirty() {
    return this.page.locator('.tab.active.dirty').first().isVisible();
  }

  async save() {
    await this.page.locator('.tab.active.dirty').first().waitFor();
    await this.press('Control+s');
    await this.page.locator('.tab.active.dirty').first().waitFor({ state: 'detached' });
  }

  notification(text: string | RegExp) {
    return this.page.locator('.notification-list-item-message', { hasText: text }).first();
  }

  /** The length in seconds of each sound that the page has started. */
  async sounds(): Promise<number[]> {
    return (await this.frame()).evaluate(() =>
      (globalThis as any).startedSounds.map(({ seconds }) => seconds),
    );
  }

  /** Into test-results/. */
  async screenshot(name: string) {
    mkdirSync(join(root, 'test-results'), { recursive: true });
    await this.page.screenshot({ path: join(root, 'test-results', `${name}.png`) });
  }

  /** Photographs the window, and checks the page in front with axe. */
  async audit(name: string) {
    await this.screenshot(name);
    const frame = await this.frame();
    if (!(await frame.evaluate('globalThis.axe !== undefined'))) await frame.evaluate(axeSource);
    const { violations } = await frame.evaluate<any>('axe.run()');
    for (const { id, nodes } of violations)
      this.errors.push(`${name}, ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  }

  close() {
    return this.page.context().close();
  }
}

/** Runs in the browser, as text, so that no build helper ends up in it. */
const recordSounds = `{
  globalThis.startedSounds = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    const isAudible = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.001);
    if (isAudible) startedSounds.push({ seconds: this.buffer.duration, at: performance.now() });
    return start.apply(this, args);
  };
}`;
