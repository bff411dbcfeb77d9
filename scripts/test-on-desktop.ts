// Downloads desktop VS Code, in the version named or else the latest, and runs test/desktop/suite.js in it.
import { mkdirSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { root, toolsFolder } from './editor/install';

const scratch = mkdtempSync(join(tmpdir(), 'tunemap-'));
const workspace = join(scratch, 'Données de Zoë');
mkdirSync(workspace);
// VS Code gives its API only to files inside an extension's folder.
const suite = join(root, 'test-results', 'desktop-suite.cjs');
await build({
  entryPoints: [join(root, 'test/desktop/suite.js')],
  outfile: suite,
  bundle: true,
  platform: 'node',
  external: ['vscode'],
});
await runTests({
  version: process.argv[2],
  cachePath: join(toolsFolder, 'vscode'),
  extensionDevelopmentPath: root,
  extensionTestsPath: suite,
  launchArgs: [workspace, `--user-data-dir=${join(scratch, 'user')}`],
});
