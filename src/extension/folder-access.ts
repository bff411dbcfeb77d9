import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import type { PathRequest } from '../protocol/requests';

const storageKey = 'allowedFolders';

/** The folders that Tunemap may read. A cloned corpus can name any path, so only the user adds to them. */
export class FolderAccess {
  private readonly opened = new Set<string>();

  constructor(private readonly storage: vscode.Memento) {}

  get folders(): string[] {
    const workspace = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
    return [...workspace, ...this.opened, ...this.storage.get<string[]>(storageKey, [])];
  }

  /** Until the window closes, for a path that the user opened or picked. */
  allowForNow(path: string): void {
    this.opened.add(path);
  }

  async allowAlways(folder: string): Promise<void> {
    await this.storage.update(storageKey, [
      ...new Set([...this.storage.get<string[]>(storageKey, []), folder]),
    ]);
  }

  async forgetAll(): Promise<void> {
    await this.storage.update(storageKey, undefined);
  }

  async ask(folder: string): Promise<boolean> {
    const detail = `The corpus names files in ${folder}, which is outside the workspace.`;
    const answer = await vscode.window.showWarningMessage(
      'Let Tunemap read this folder?',
      { modal: true, detail },
      'Allow',
    );
    if (answer) await this.allowAlways(folder);
    return answer !== undefined;
  }

  /** Shows a file dialog, starting in `near`. */
  async pick(
    { kind, title, suggestion = '.', extensions }: PathRequest,
    near?: vscode.Uri,
  ): Promise<string | undefined> {
    const start = near ?? vscode.workspace.workspaceFolders?.[0]?.uri;
    const defaultUri = start && vscode.Uri.file(resolve(start.fsPath, suggestion));
    const options = { title, defaultUri, filters: extensions && { [extensions.join(', ')]: extensions } };
    const uri =
      kind === 'save'
        ? await vscode.window.showSaveDialog(options)
        : (
            await vscode.window.showOpenDialog({
              ...options,
              canSelectFiles: kind === 'file',
              canSelectFolders: kind === 'folder',
            })
          )?.[0];
    if (uri) this.allowForNow(kind === 'folder' ? uri.fsPath : dirname(uri.fsPath));
    return uri?.fsPath;
  }
}
