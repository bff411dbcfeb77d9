import { dirname } from 'node:path';
import * as vscode from 'vscode';

import { counted } from '../../base/display-text';
import type { CommandContext, Feature } from '../feature';
import type { Host } from '../host';

const title = 'Triage Recordings';

export const triage: Feature = { commands: { triage: triageRecordings } };

async function triageRecordings({ host, editors, resource }: CommandContext): Promise<void> {
  // A command from a map's menu is handed the corpus.
  const isFolder = resource && (await vscode.workspace.fs.stat(resource)).type & vscode.FileType.Directory;
  const folder = isFolder
    ? resource.fsPath
    : await host.access.pick({ kind: 'folder', title: `${title}: the folder of recordings` });
  if (folder === undefined) return;
  const out = await host.access.pick({
    kind: 'save',
    title: `${title}: the corpus to make or renew`,
    suggestion: 'segments.csv',
    extensions: ['csv'],
  });
  const scoring = out === undefined ? undefined : await pickScoring(host, vscode.Uri.file(dirname(out)));
  if (out === undefined || !scoring) return;

  const { segmentCount, recordingCount, skipped } = await host.runWithProgress(title, 'triage.triageFolder', {
    folder,
    out,
    ...scoring,
  });

  for (const { file, reason } of skipped) host.log.warn(`${file}: ${reason}`);
  if (segmentCount > 0) (await editors.open(vscode.Uri.file(out))).tell('showTriage');
  const summary = `Found ${counted(segmentCount, 'segment')} of speech in ${counted(recordingCount, 'recording')}.`;
  if (skipped.length === 0) return void vscode.window.setStatusBarMessage(summary, 10_000);
  const missed = counted(new Set(skipped.map(({ file }) => file)).size, 'recording');
  if (
    await vscode.window.showWarningMessage(
      `${summary} ${missed} had no speech or could not be read.`,
      'Show Reasons',
    )
  )
    host.log.show();
}

async function pickScoring(host: Host, near: vscode.Uri): Promise<{ model?: string } | undefined> {
  const rule = {
    label: 'Score by a rule',
    detail: "Pitch, level and spectral tilt against each recording's own baseline.",
  };
  const trained = { label: 'Score by a trained model…', detail: 'A file from "Train the Arousal Model".' };
  const choice = await vscode.window.showQuickPick([rule, trained], { title, ignoreFocusOut: true });
  if (choice !== trained) return choice && {};
  const model = await host.access.pick(
    { kind: 'file', title: `${title}: the model`, extensions: ['json'] },
    near,
  );
  return model === undefined ? undefined : { model };
}
