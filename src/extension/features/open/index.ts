import { join } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../../base/errors';
import type { CommandContext, Feature } from '../../feature';

const tablePattern = /\.(csv|tsv)$/i;

export const feature: Feature = {
  commands: {
    async open(context) {
      const corpus = await findCorpus(context);
      if (corpus) await context.editors.open(corpus);
    },

    /** Opens a copy, because an update of the extension replaces its own folder. */
    async openSample({ host, editors }) {
      const copy = vscode.Uri.file(join(host.context.globalStorageUri.fsPath, 'sample'));
      host.access.allowForNow(copy.fsPath);
      if (!(await host.files.stat(copy.fsPath))) {
        await vscode.workspace.fs.copy(vscode.Uri.joinPath(host.context.extensionUri, 'sample'), copy);
      }
      await editors.open(vscode.Uri.joinPath(copy, 'data.csv'));
    },

    openAsText: ({ editors }) =>
      vscode.commands.executeCommand('vscode.openWith', editors.requireActive().document.uri, 'default'),
    showCommands: () => vscode.commands.executeCommand('workbench.action.quickOpen', '>Tunemap: '),
    changeKeys: () => vscode.commands.executeCommand('workbench.action.openGlobalKeybindings', 'Tunemap'),
    showLog: ({ host }) => host.log.show(),
    forgetFolders: ({ host }) => host.access.forgetAll(),
  },
};

async function findCorpus({ host, resource }: CommandContext): Promise<vscode.Uri | undefined> {
  const inEditor = vscode.window.activeTextEditor?.document.uri;
  const target = resource ?? (inEditor && tablePattern.test(inEditor.path) ? inEditor : undefined);
  if (target && (await vscode.workspace.fs.stat(target)).type & vscode.FileType.Directory)
    return corpusIn(target);
  if (target) return target;

  const tables = await vscode.workspace.findFiles(
    '**/*.{csv,CSV,tsv}',
    '{**/*.maps/**,**/node_modules/**,**/labels.csv}',
    200,
  );
  if (tables.length > 0) return choose(tables);
  const path = await host.access.pick({
    kind: 'file',
    title: 'Open as Contour Map',
    extensions: ['csv', 'tsv'],
  });
  return path === undefined ? undefined : vscode.Uri.file(path);
}

async function corpusIn(folder: vscode.Uri): Promise<vscode.Uri | undefined> {
  const names = (await vscode.workspace.fs.readDirectory(folder)).map(([name]) => name);
  const tables = names.includes('data.csv')
    ? ['data.csv']
    : names.filter((name) => tablePattern.test(name) && name !== 'labels.csv');
  if (tables.length === 0) {
    throw new InputError(
      'This folder has no CSV file. To make a corpus of its audio, run "Tunemap: Create Corpus from Recordings".',
    );
  }
  return choose(tables.map((name) => vscode.Uri.joinPath(folder, name)));
}

async function choose(tables: vscode.Uri[]): Promise<vscode.Uri | undefined> {
  if (tables.length === 1) return tables[0];
  const items = tables.map((uri) => ({ uri, label: vscode.workspace.asRelativePath(uri) }));
  items.sort((a, b) => a.label.localeCompare(b.label));
  return (await vscode.window.showQuickPick(items, { title: 'Open as Contour Map' }))?.uri;
}
