import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import type { Feature } from '../../feature';

export const feature: Feature = {
  commands: {
    async importRttm({ host, editors, resource }) {
      const rttm =
        resource?.fsPath ??
        (await host.access.pick({ kind: 'file', title: 'Speaker turns to import', extensions: ['rttm'] }));
      if (rttm === undefined) return;
      const suggestion = `${basename(rttm).replace(/\.rttm$/i, '')}.csv`;
      const out = await host.access.pick(
        { kind: 'save', title: 'The corpus to write', suggestion, extensions: ['csv'] },
        vscode.Uri.file(dirname(rttm)),
      );
      if (out === undefined) return;
      await host.runWithProgress('Importing turns', 'classify.importRttm', { rttm, out });
      await editors.open(vscode.Uri.file(out));
    },
  },
};
