import * as vscode from 'vscode';
import type { Files } from '../../base/files';
import { mapPaths } from '../../corpus/maps/files';

export async function renameMapFiles(
  files: Files,
  corpusPath: string,
  from: string,
  to: string,
): Promise<void> {
  const [old, next] = [from, to].map((name) => mapPaths(corpusPath, name));
  for (const part of ['recipe', 'table'] as const) {
    if (await files.stat(old[part]))
      await vscode.workspace.fs.rename(vscode.Uri.file(old[part]), vscode.Uri.file(next[part]));
  }
}

export async function deleteMapFiles(files: Files, corpusPath: string, name: string): Promise<void> {
  await Promise.all(Object.values(mapPaths(corpusPath, name)).map((path) => files.remove(path)));
}
