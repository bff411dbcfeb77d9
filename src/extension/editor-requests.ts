import * as vscode from 'vscode';
import { saveCorpusSettings, storedPath } from '../corpus/settings/settings';
import type { EditorRequests, Handlers, JobRequest, RequestContext } from '../protocol/requests';
import type { MapEditor } from './map-editor';

/** The tab whose page has the keyboard. Two tabs report gaining and losing it in either order. */
let focusedEditor: MapEditor | undefined;

export function editorHandlers(editor: MapEditor): Handlers<EditorRequests> {
  const { host, document } = editor;
  const runOnCorpus = (request: JobRequest, context: RequestContext) =>
    host.runForPage({ ...request, input: { ...request.input, corpus: document.source() } }, context);

  return {
    runCorpusJob: runOnCorpus,
    runMapJob: ({ map, input, ...request }, context) =>
      runOnCorpus({ ...request, input: { ...input, map: document.maps.get(map) } }, context),

    edit(request) {
      try {
        document.session.edit(request);
      } catch (error) {
        // The page has shown the edit already.
        editor.resend();
        throw error;
      }
    },
    async moveInHistory(direction) {
      if (!document.session.isFenced(direction)) await vscode.commands.executeCommand(direction);
    },
    setUndoFence: (isUp) => document.session.setFence(isUp),
    cell: ({ row, column }) => document.copy.cell(row, column),
    clip(row) {
      const { corpus } = document.copy;
      return host.run(
        'open.cutClip',
        {
          corpusPath: document.path,
          file: corpus.file(row),
          stretch: corpus.stretch(row),
          channel: corpus.channel(row),
        },
        { quick: true },
      );
    },
    async locateRecordings() {
      const near = vscode.Uri.joinPath(document.uri, '..');
      const folder = await host.access.pick({ kind: 'folder', title: 'The folder of recordings' }, near);
      if (folder === undefined) return false;
      await host.access.allowAlways(folder);
      await saveCorpusSettings(host.files, document.path, { audio: storedPath(document.path, folder) });
      return true;
    },

    async openAsText(line) {
      const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
      await vscode.commands.executeCommand('vscode.openWith', document.uri, 'default', { selection });
    },
    setPreference: ({ name, value }) => editor.preferences.set(name, value),
    async setFocused(focused) {
      if (focused) focusedEditor = editor;
      else if (focusedEditor === editor) focusedEditor = undefined;
      await vscode.commands.executeCommand('setContext', 'tunemap.mapFocus', focusedEditor !== undefined);
    },

    notePainted: () => document.maps.notePainted(),
    newMap: (request) => document.maps.create(request),
    renameMap: ({ from, to }) => document.maps.rename(from, to),
    deleteMap: (name) => document.maps.delete(name),
    remakeMap: (name) => document.maps.remake(name),
    placeRows: (name, context) => document.maps.placeRows(name, context),
  };
}
