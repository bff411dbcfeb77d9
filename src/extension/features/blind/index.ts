// As text, a corpus shows the first labels to whoever is to give a second opinion. So while a sample is open,
// the map is the default editor of that one file. The rule is in the user's settings, not in the repository.
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { orderColumnOf } from '../../../corpus/raters/sample-order';
import { mapViewType, type MapEditorProvider } from '../../editor-provider';
import type { Feature } from '../../feature';
import type { Host } from '../../host';

const tables = '**/*.{csv,CSV,tsv}';
const notCorpora = '{**/*.maps/**,**/node_modules/**}';
const mostTables = 5000;
/** Holds the header, also below a title. */
const headerBytes = 1 << 16;
/** Leaves out the old versions that git shows. */
const patternStart = '{file,vscode-remote}:';

type Associations = Record<string, string>;

export const feature: Feature = {
  start(host, editors) {
    // One at a time, so that no change to the settings is lost.
    let turns = Promise.resolve();
    const inTurn = (work: () => Promise<void>): void => {
      turns = turns.then(work).catch((error: unknown) => void host.describe(error));
    };
    const waiting = new Set<string>();
    const onChange = (uri: vscode.Uri): void => {
      if (waiting.has(uri.fsPath)) return;
      waiting.add(uri.fsPath);
      inTurn(() => (waiting.delete(uri.fsPath), followSample(host, editors, uri)));
    };
    const scan = async (): Promise<void> => {
      const found = await vscode.workspace.findFiles(tables, notCorpora, mostTables);
      // A corpus that was deleted while no window was open has a rule still.
      const named = Object.keys(associations()).flatMap((pattern) => uriOf(pattern) ?? []);
      for (const uri of [...found, ...named.filter((uri) => vscode.workspace.getWorkspaceFolder(uri))])
        onChange(uri);
    };
    inTurn(scan);
    const watcher = vscode.workspace.createFileSystemWatcher(tables);
    return [
      watcher,
      ...[watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].map((event) => event(onChange)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => inTurn(scan)),
    ];
  },
};

async function followSample(host: Host, editors: MapEditorProvider, uri: vscode.Uri): Promise<void> {
  const path = uri.fsPath;
  const mayHaveSample = await namesSample(host, path).catch(() => false);
  // A corpus that cannot be read, as in the middle of a merge, keeps the editor that it has.
  const isOpen = mayHaveSample && (await host.run('review.hasOpenSample', { path }, { quick: true }));
  const before = associations();
  const { [patternOf(uri)]: chosen = mapViewType, ...others } = before;
  const after = isOpen ? { ...others, [patternOf(uri)]: mapViewType } : others;
  // The user may have chosen another editor for this file.
  if (chosen !== mapViewType || isDeepStrictEqual(before, after)) return;
  if (isOpen) await reopenAsMap(editors, uri);
  const value = Object.keys(after).length > 0 ? after : undefined;
  await workbench().update('editorAssociations', value, vscode.ConfigurationTarget.Global);
  // The window takes a moment to heed the rule.
  if (isOpen) await reopenAsMap(editors, uri);
}

/** Spares most tables from being read whole. */
async function namesSample({ files }: Host, path: string): Promise<boolean> {
  const source = await files.open(path);
  const start = await source.read(0, headerBytes).finally(() => source.close());
  // Without its zeros, UTF-16 reads as any other encoding does.
  return Buffer.from(start.filter(Boolean)).toString('latin1').toLowerCase().includes(orderColumnOf(''));
}

/** The text may have been opened before the extension had started. */
async function reopenAsMap(editors: MapEditorProvider, uri: vscode.Uri): Promise<void> {
  const shown = vscode.window.tabGroups.all
    .flatMap(({ activeTab }) => activeTab ?? [])
    .filter(
      ({ input, isDirty }) =>
        !isDirty && input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
    );
  if (shown.length === 0) return;
  await vscode.window.tabGroups.close(shown);
  void editors.open(uri);
}

function workbench(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('workbench');
}

function associations(): Associations {
  return { ...workbench().inspect<Associations>('editorAssociations')?.globalValue };
}

/** VS Code matches this against "scheme:path". Its patterns have no escapes, but a sign in brackets is itself. */
function patternOf({ path }: vscode.Uri): string {
  return patternStart + path.replace(/[[\]*?{}]/g, '[$&]');
}

function uriOf(pattern: string): vscode.Uri | undefined {
  if (!pattern.startsWith(patternStart)) return undefined;
  return vscode.Uri.file(pattern.slice(patternStart.length).replace(/\[(.)\]/g, '$1'));
}
