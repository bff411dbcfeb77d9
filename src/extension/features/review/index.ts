import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { installMergeDriver, renewMergeDriver } from '../../../runtime/merge-driver';
import type { Feature } from '../../feature';
import { asPlainText } from '../../host';
import { branchBaseline, provideBranches } from './branch-view';
import { findGit } from './find-git';
import { gitFileAt } from './repository';
import { reviewHandlers } from './requests';

const cliPath = 'dist/cli.js';

export const feature: Feature = {
  requests: reviewHandlers,
  start(host) {
    findGit().catch((error: unknown) => host.describe(error));
    return [provideBranches()];
  },
  async onOpen(editor) {
    const {
      host: { context },
      document,
    } = editor;
    const baseline = branchBaseline(document.uri);
    const file = await gitFileAt(document.path).catch(() => undefined);
    if (baseline) editor.tell('reviewBranch', baseline);
    else if (file)
      await renewMergeDriver(file, context.asAbsolutePath(cliPath), dirname(context.extensionPath));
  },
  commands: {
    async review({ editors, resource }) {
      (resource ? await editors.open(resource) : editors.requireActive()).tell('review');
    },

    async installMergeDriver({ host, editors }) {
      const file = await gitFileAt(editors.requireActive().document.path);
      const attributes = await installMergeDriver(host.files, file, host.context.asAbsolutePath(cliPath));
      const message = `Git now merges this corpus by cell. Commit ${vscode.workspace.asRelativePath(attributes)}, and run this command once in each other clone.`;
      void vscode.window.showInformationMessage(asPlainText(message));
    },
  },
};
