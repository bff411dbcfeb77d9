import * as vscode from 'vscode';
import which from 'which';
import { useGit } from '../../../runtime/run-git';

/** The part of the built-in git extension's git.d.ts that is used here. */
interface GitExtension {
  readonly enabled: boolean;
  getAPI(version: 1): { git: { path: string } };
}

let search: Promise<void> | undefined;

/** Has Tunemap run the git that VS Code runs, which need not be on the PATH. In Restricted Mode it runs none. */
export async function findGit(): Promise<void> {
  if (!vscode.workspace.isTrusted) return useGit(false);
  if (!search) useGit(false);
  await (search ??= gitOfEditor().then(useGit));
}

async function gitOfEditor(): Promise<string | false> {
  const extension = vscode.extensions.getExtension<GitExtension>('vscode.git');
  const git = await extension?.activate().then(undefined, () => undefined);
  if (git?.enabled) return git.getAPI(1).git.path;

  // The git extension is switched off, or has found nothing.
  const setting = vscode.workspace.getConfiguration('git').get<string | string[] | null>('path') ?? [];
  const found = await Promise.all([setting, 'git'].flat().map((name) => which(name, { nothrow: true })));
  // On a Mac without the developer tools, this one only opens their installer.
  const stub = process.platform === 'darwin' ? '/usr/bin/git' : undefined;
  return found.find((path) => path && path !== stub) ?? false;
}
