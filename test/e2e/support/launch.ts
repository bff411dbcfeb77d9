import { chromium } from 'playwright-core';
import { startCodeServer } from '../../../scripts/editor/code-server';
import { installBrowser } from '../../../scripts/editor/install';
import { folderWith } from '../../support/folders';

/** Real VS Code with the packaged extension, in a new profile. */
export async function launchEditor(settings: object = {}) {
  const profile = folderWith();
  const server = await startCodeServer({
    profile,
    // The extension host of each closed window would otherwise run on for three hours.
    graceSeconds: 20,
    settings: {
      'workbench.startupEditor': 'none',
      'workbench.tips.enabled': false,
      'workbench.secondarySideBar.defaultVisibility': 'hidden',
      'workbench.welcomePage.walkthroughs.openOnInstall': false,
      'chat.disableAIFeatures': true,
      'security.workspace.trust.enabled': false,
      'git.openRepositoryInParentFolders': 'never',
      'files.autoSave': 'off',
      'window.confirmBeforeClose': 'never',
      ...settings,
    },
  });
  return { ...server, profile };
}

/** In a new profile. Browsers that are given one `cache` in turn need not fetch and compile the workbench again. */
export function launchBrowser(args: string[] = [], cache = folderWith()) {
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-quic'];
  return chromium.launchPersistentContext('', {
    executablePath: installBrowser(),
    args: [...quiet, '--enable-unsafe-swiftshader', `--disk-cache-dir=${cache}`, ...args],
  });
}
