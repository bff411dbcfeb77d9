import { basename } from 'node:path';
import * as vscode from 'vscode';
import { loadCorpus } from '../../../corpus/table/corpus';
import { findLeftBehind, leftBehindBy, type LeftBehind } from '../../../runtime/renamed-corpus';
import type { Feature } from '../../feature';
import { asPlainText, type Host } from '../../host';
import type { MapEditor } from '../../map-editor';
import { findGit } from '../review/find-git';

const declinedPreference = 'leftBehind';

/** The tab of a corpus that the editor has renamed opens while its files are still on their way. */
let moving: Promise<unknown> = Promise.resolve();

export const feature: Feature = {
  start: (host) => [
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files)
        moving = moving
          .then(() => follow(host, oldUri, newUri))
          .catch((error: unknown) => void host.report(error));
    }),
  ],
  onOpen: offerToMend,
};

async function follow(host: Host, oldUri: vscode.Uri, newUri: vscode.Uri): Promise<void> {
  if (newUri.scheme !== 'file' || !/\.[ct]sv$/i.test(newUri.path) || /\.maps\/[^/]*$/.test(oldUri.path))
    return;
  const path = newUri.fsPath;
  const left = await leftBehindBy(host.files, oldUri.fsPath, path).catch(
    (error: unknown) => void host.describe(error),
  );
  // Any table that leaves a folder leaves its list of labels.
  if (!left || !(left.isCertain || (await loadCorpus(host.files, { path }).catch(() => undefined)))) return;
  await moveAlong(left, path);
}

/** Asked first, because a colleague who pulled the rename may be about to commit the same. */
async function offerToMend({ host, document }: MapEditor): Promise<void> {
  if (document.readOnly) return;
  await Promise.all([document.settled(), findGit()]);
  await moving;
  const { workspaceState } = host.context;
  for (const left of await findLeftBehind(host.files, document.path)) {
    const declined = `${declinedPreference}:${left.from}:${document.path}`;
    if (workspaceState.get(declined)) continue;
    const [move, leave] = ['Move Them Along', 'Leave Them'];
    const message = `${basename(document.path)} ${left.isCertain ? 'was' : 'seems to have been'} renamed from ${vscode.workspace.asRelativePath(left.from)}. Its ${left.what} stayed behind, unused.`;
    const answer = await vscode.window.showWarningMessage(asPlainText(message), move, leave);
    if (answer === leave) await workspaceState.update(declined, true);
    if (answer !== move) continue;
    // The question may have been open for long.
    const current = await leftBehindBy(host.files, left.from, document.path);
    if (current) await moveAlong(current, document.path).catch((error: unknown) => void host.report(error));
  }
}

async function moveAlong(left: LeftBehind, path: string): Promise<void> {
  await left.move();
  void vscode.window.showInformationMessage(
    asPlainText(`${basename(path)} has taken along its ${left.what}.`),
  );
}
