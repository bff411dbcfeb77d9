import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import type { Feature } from '../feature';

export const classify: Feature = {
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
      // The save dialog has already asked about replacing a file.
      await host.runWithProgress('Importing turns', 'classify.importRttm', { rttm, out, force: true });
      await editors.open(vscode.Uri.file(out));
    },
  },
};
