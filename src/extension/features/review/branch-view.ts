// A colleague's branch, seen from one's own: a read-only map of the corpus as they have it.
import * as vscode from 'vscode';
import type { OtherVersion } from '../../../protocol/review';
import { mapViewType } from '../../editor-provider';
import { gitFileAt } from './repository';

const scheme = 'tunemap-branch';

/** The address's query. package.json shows `label` on the tab, which would end at a slash. */
interface Tip {
  commit: string;
  label: string;
}

export async function openBranch(corpus: vscode.Uri, branch: string): Promise<void> {
  const file = await gitFileAt(corpus.with({ scheme: 'file' }).fsPath);
  await file.blobIn(branch);
  const tip: Tip = { commit: await file.resolve(branch), label: branch.replaceAll('/', ' ') };
  const uri = corpus.with({ scheme, query: JSON.stringify(tip) });
  await vscode.commands.executeCommand('vscode.openWith', uri, mapViewType, { preview: false });
}

/** What a branch's map is reviewed against. Undefined for any other document. */
export function branchBaseline(uri: vscode.Uri): OtherVersion | undefined {
  if (uri.scheme !== scheme) return undefined;
  const { commit } = tipOf(uri);
  return {
    kind: 'revision',
    revision: commit,
    sinceFork: true,
    title: 'the last commit that both branches have',
  };
}

export function provideBranches(): vscode.Disposable {
  const refuse = (): never => {
    throw vscode.FileSystemError.NoPermissions();
  };
  const provider: vscode.FileSystemProvider = {
    readFile: async (uri) => (await gitFileAt(uri.with({ scheme: 'file' }).fsPath)).read(tipOf(uri).commit),
    stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: 0, size: 0 }),
    // A commit never changes.
    onDidChangeFile: new vscode.EventEmitter<never>().event,
    watch: () => vscode.Disposable.from(),
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  return vscode.workspace.registerFileSystemProvider(scheme, provider, {
    isCaseSensitive: true,
    isReadonly: true,
  });
}

function tipOf(uri: vscode.Uri): Tip {
  return JSON.parse(uri.query) as Tip;
}
