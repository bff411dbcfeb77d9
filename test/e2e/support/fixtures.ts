import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { test as base, expect, inject } from 'vitest';
import { root } from '../../../scripts/editor/install';
import { folderWith } from '../../support/folders';
import { launchBrowser } from './launch';
import { Workbench } from './workbench';

export const sampleFolder = join(root, 'sample');
export const bestiaryFolder = join(root, '../shared/data/bestiary');
export const hasBestiary = existsSync(bestiaryFolder);

/** `open(folder)` gives a VS Code window. It is closed after the test, and photographed if that failed. */
export const test = base.extend<{
  open: (folder: string, browserArgs?: string[]) => Promise<Workbench>;
  profile: string;
}>({
  // eslint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
  profile: async ({}, use) => use((inject('editor' as never) as { profile: string }).profile),
  open: async ({ task }, use) => {
    const opened: Workbench[] = [];
    await use(async (folder, browserArgs) => {
      const { url, profile } = inject('editor' as never) as { url: string; profile: string };
      const browser = await launchBrowser(browserArgs, join(profile, 'browser-cache'));
      opened.push(await Workbench.open(browser, url, folder));
      return opened.at(-1);
    });
    for (const workbench of opened) {
      if (task.result?.errors?.length) await workbench.screenshot(`failed ${task.name.replace(/\W+/g, ' ')}`);
      await workbench.close();
    }
    expect(opened.flatMap(({ errors }) => errors)).toEqual([]);
  },
});

export function git(folder: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', '-c', 'core.autocrlf=false'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

/** A new git repository that holds a copy of a corpus. */
export function repositoryOf(source = sampleFolder): string {
  const folder = folderWith();
  cpSync(source, folder, {
    recursive: true,
    filter: (path) => !/(meta|saved-by-prosobeast)\.csv$/.test(path),
  });
  execFileSync('chmod', ['-R', 'u+w', folder]);
  git(folder, 'init', '--initial-branch', 'main');
  git(folder, 'add', '*.csv');
  git(folder, 'commit', '--message', 'Add the corpus');
  return folder;
}

export function rowsOf(folder: string, name = 'data.csv'): Record<string, string>[] {
  return parse(readFileSync(join(folder, name)), { columns: true, bom: true });
}
