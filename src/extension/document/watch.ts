import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { labelSetPath } from '../../corpus/labels/label-set';
import { mapsFolder } from '../../corpus/maps/files';
import { settingsPath } from '../../corpus/settings/settings';

/** Other programs write a file in several steps. */
const settleMs = 120;

type Listeners = Record<'corpus' | 'maps' | 'labelsTyped', () => Promise<void>>;

export function watchCorpus(uri: vscode.Uri, listeners: Listeners): vscode.Disposable {
  const timers = new Map<keyof Listeners, NodeJS.Timeout>();
  const notify = (part: keyof Listeners): void => {
    clearTimeout(timers.get(part));
    timers.set(
      part,
      setTimeout(() => void listeners[part](), settleMs),
    );
  };
  const maps = mapsFolder(uri.fsPath);
  const onEvent = ({ fsPath }: vscode.Uri): void => {
    // A pull changes both, and the page must not see new labels beside old rows.
    if ([uri.fsPath, labelSetPath(uri.fsPath), settingsPath(uri.fsPath)].includes(fsPath)) notify('corpus');
    else if (fsPath === maps || dirname(fsPath) === maps) notify('maps');
  };

  // Whole folders are watched because a file's own name could be taken for a glob.
  const watchers = [dirname(uri.fsPath), maps].map((folder) => {
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.file(folder), '*'),
    );
    [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].forEach((event) => event(onEvent));
    return watcher;
  });
  // Watchers miss changes behind symbolic links and on network drives.
  const onFocus = vscode.window.onDidChangeWindowState(
    ({ focused, active }) => focused && active && notify('corpus'),
  );
  const onSave = vscode.workspace.onDidSaveTextDocument(
    (saved) => saved.uri.fsPath === labelSetPath(uri.fsPath) && notify('labelsTyped'),
  );
  return vscode.Disposable.from(...watchers, onFocus, onSave, {
    dispose: () => timers.forEach(clearTimeout),
  });
}
