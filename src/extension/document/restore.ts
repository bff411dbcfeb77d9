import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { createFiles } from '../../runtime/files';
import { asPlainText, type Host } from '../host';
import { readBackup, type UnsavedWork } from './backup';

/** It follows from the corpus's, because after a crash VS Code reopens the tab without saying that there is a backup. */
export function backupPathOf(host: Host, uri: vscode.Uri): string {
  const name = createHash('sha1').update(uri.toString()).digest('hex');
  return join(host.context.globalStorageUri.fsPath, 'backups', `${name}.json`);
}

/** A damaged backup is set aside, since labels may still be read out of it, and the user is told. */
export async function restoreWork(host: Host, uri: vscode.Uri): Promise<UnsavedWork | undefined> {
  const path = backupPathOf(host, uri);
  try {
    return await readBackup(createFiles(), path);
  } catch (error) {
    host.describe(error);
    const remains = `${path}.damaged`;
    await vscode.workspace.fs.rename(vscode.Uri.file(path), vscode.Uri.file(remains), { overwrite: true });
    const message = `The backup of your unsaved edits to ${basename(uri.fsPath)} cannot be read, so the file opens as last saved. What is left of it is in ${remains}.`;
    void vscode.window.showErrorMessage(asPlainText(message));
    return undefined;
  }
}
