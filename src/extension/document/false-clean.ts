import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { CorpusDocument } from './corpus-document';

/** VS Code marks the tab as saved just before it asks for the undo or the revert that makes it so. */
const settleMs = 50;

/**
 * VS Code tells whether a tab is saved by counting its edits. It counts wrongly after a save, an undo and a new
 * edit, and when an edit is made during a save. Closing the tab would then lose that edit without a question.
 */
export function onFalselyClean(
  documentAt: (uri: vscode.Uri) => CorpusDocument | undefined,
  markUnsaved: (document: CorpusDocument) => void,
): vscode.Disposable {
  async function check(tab: vscode.Tab): Promise<void> {
    if (tab.isDirty || !(tab.input instanceof vscode.TabInputCustom)) return;
    await sleep(settleMs);
    await documentAt(tab.input.uri)?.settled();
    const document = documentAt(tab.input.uri);
    if (!tab.isDirty && document?.hasUnsavedWork) markUnsaved(document);
  }
  return vscode.window.tabGroups.onDidChangeTabs(({ changed }) => changed.forEach((tab) => void check(tab)));
}
