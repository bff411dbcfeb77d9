import * as vscode from 'vscode';
import { InputError, messageOf } from '../base/errors';
import { CorpusDocument } from './document/corpus-document';
import type { Direction, UndoStep } from './document/edit-session';
import { onFalselyClean } from './document/false-clean';
import { restoreWork } from './document/restore';
import { asPlainText, type Host } from './host';
import { MapEditor, type HandlersFor } from './map-editor';

export const mapViewType = 'tunemap.map';

const reopenWithinMs = 15_000;

export class MapEditorProvider implements vscode.CustomEditorProvider<CorpusDocument> {
  private readonly edits = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<CorpusDocument>>();
  readonly onDidChangeCustomDocument = this.edits.event;

  private readonly editors = new Set<MapEditor>();
  private readonly added = new vscode.EventEmitter<MapEditor>();

  constructor(
    private readonly host: Host,
    private readonly handlersFor: HandlersFor,
  ) {
    host.context.subscriptions.push(
      onFalselyClean(
        (uri) => this.editorOf(uri)?.document,
        // An event with no undo step marks the tab as unsaved until the next save.
        (document) => this.edits.fire({ document } as vscode.CustomDocumentEditEvent<CorpusDocument>),
      ),
    );
  }

  get active(): MapEditor | undefined {
    return [...this.editors].find(({ panel }) => panel.active);
  }

  requireActive(): MapEditor {
    if (!this.active) throw new InputError('Open a corpus as a contour map first.');
    return this.active;
  }

  /** Shows a corpus as a map, as the file now is, and resolves when it is there. */
  async open(uri: vscode.Uri): Promise<MapEditor> {
    await vscode.commands.executeCommand('vscode.openWith', uri, mapViewType, { preview: false });
    const editor =
      this.editorOf(uri) ??
      (await new Promise<MapEditor>((resolve) => {
        const listener = this.added.event((added) => {
          if (!this.editorOf(uri)) return;
          listener.dispose();
          resolve(added);
        });
      }));
    await editor.ready;
    await editor.document.refresh();
    return editor;
  }

  /** VS Code closes a renamed file's tab, so its labels go to disk first. */
  async saveBeforeRename({ files }: vscode.FileWillRenameEvent): Promise<void> {
    for (const { document } of this.editors) {
      const isMoved = files.some(({ oldUri }) =>
        `${document.uri.toString()}/`.startsWith(`${oldUri.toString()}/`),
      );
      if (isMoved && document.hasUnsavedWork) await vscode.workspace.save(document.uri);
    }
  }

  async openCustomDocument(
    uri: vscode.Uri,
    { backupId }: vscode.CustomDocumentOpenContext,
  ): Promise<CorpusDocument> {
    const document = new CorpusDocument(this.host, uri, await restoreWork(this.host, uri));
    // With a backup's id, VS Code shows the tab as unsaved by itself.
    if (!backupId) void document.settled().then(() => document.offerRestoredWork());
    document.onStep((step) => {
      // VS Code takes edits only for a document that has an editor.
      const fire = (): void =>
        this.edits.fire({
          document,
          label: step.title,
          undo: taking(step, 'undo'),
          redo: taking(step, 'redo'),
        });
      if ([...this.editors].some((editor) => editor.document === document)) fire();
      else void this.open(uri).then(fire);
    });
    return document;
  }

  resolveCustomEditor(document: CorpusDocument, panel: vscode.WebviewPanel): void {
    const editor = new MapEditor(this.host, document, panel, this.handlersFor);
    this.editors.add(editor);
    panel.onDidDispose(() => this.editors.delete(editor));
    this.added.fire(editor);
  }

  saveCustomDocument(document: CorpusDocument): Promise<void> {
    return document.save().catch(plainly);
  }

  saveCustomDocumentAs(document: CorpusDocument, destination: vscode.Uri): Promise<void> {
    const isSameFile = destination.toString() === document.uri.toString();
    if (!isSameFile) this.reopenAsMap(destination);
    return (isSameFile ? document.save() : document.saveAs(destination)).catch(plainly);
  }

  revertCustomDocument(document: CorpusDocument): Promise<void> {
    return document.revert().catch(plainly);
  }

  async backupCustomDocument({ backup }: CorpusDocument): Promise<vscode.CustomDocumentBackup> {
    await backup.update();
    // The file goes by itself once nothing is unsaved.
    return { id: backup.path, delete: () => undefined };
  }

  private editorOf(uri: vscode.Uri): MapEditor | undefined {
    return [...this.editors].find(({ document }) => document.uri.toString() === uri.toString());
  }

  /** After Save As, VS Code opens the new file in its default editor, which is the text editor. */
  private reopenAsMap(uri: vscode.Uri): void {
    const listener = vscode.window.tabGroups.onDidChangeTabs(({ opened }) => {
      const asText = opened.find(
        ({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
      );
      if (!asText) return;
      listener.dispose();
      void this.open(uri).then(() => vscode.window.tabGroups.close(asText));
    });
    setTimeout(() => void listener.dispose(), reopenWithinMs);
  }
}

/** VS Code has moved along its stack before it asks, so a step that is fenced off is put back. */
function taking(step: UndoStep, direction: Direction): () => void {
  const opposite = direction === 'undo' ? 'redo' : 'undo';
  return () => void (step[direction]() || setTimeout(() => void vscode.commands.executeCommand(opposite)));
}

/** VS Code shows these errors in a notification. */
function plainly(error: unknown): never {
  throw new Error(asPlainText(messageOf(error)), { cause: error });
}
