import { join } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../../base/errors';
import { GitFile } from '../../../runtime/git';
import { findGit } from './find-git';

const settleMs = 300;

/** A repository's own settings can make git run programs, so it is not asked in a folder that is not trusted. */
export async function gitFileAt(path: string): Promise<GitFile> {
  await findGit();
  if (vscode.workspace.isTrusted) return GitFile.at(path);
  throw new InputError('Git is off in Restricted Mode. Trust this folder to compare with its commits.');
}

/** Calls `onChange` after each commit, checkout, fetch or change to the index. */
export function watchRepository({ gitFolder }: GitFile, onChange: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const schedule = (): void => {
    clearTimeout(timer);
    timer = setTimeout(onChange, settleMs);
  };
  const watchers = [gitFolder, join(gitFolder, 'logs')].map((folder) => {
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(folder, '{HEAD,FETCH_HEAD,index}'),
    );
    watcher.onDidChange(schedule);
    watcher.onDidCreate(schedule);
    return watcher;
  });
  return vscode.Disposable.from(...watchers, { dispose: () => clearTimeout(timer) });
}
