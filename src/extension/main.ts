import * as vscode from 'vscode';
import { contributes } from '../../package.json';
import type { CommandName } from '../protocol/command-names';
import { MapEditorProvider, mapViewType } from './editor-provider';
import { editorHandlers } from './editor-requests';
import type { CommandContext } from './feature';
import { features } from './features';
import { Host } from './host';
import type { MapEditor } from './map-editor';

export function activate(context: vscode.ExtensionContext): void {
  const host = new Host(context);
  const editors = new MapEditorProvider(host, attachFeatures);
  context.subscriptions.push(
    vscode.window.registerCustomEditorProvider(mapViewType, editors, {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.workspace.onWillRenameFiles((event) => event.waitUntil(editors.saveBeforeRename(event))),
    ...[...features.values()].flatMap(({ start }) => start?.(host, editors) ?? []),
    ...contributes.commands.map(({ command }) =>
      vscode.commands.registerCommand(command, (target: unknown) =>
        runCommand(command.replace('tunemap.', '') as CommandName, {
          host,
          editors,
          resource: resourceOf(target),
        }).catch((error: unknown) => void host.report(error)),
      ),
    ),
  );
}

function attachFeatures(editor: MapEditor): Record<string, object> {
  const scopes: Record<string, object> = { editor: editorHandlers(editor) };
  for (const [name, feature] of features) {
    if (feature.requests) scopes[name] = feature.requests(editor);
    feature.onOpen?.(editor).catch((error: unknown) => editor.host.describe(error));
  }
  return scopes;
}

async function runCommand(name: CommandName, context: CommandContext): Promise<void> {
  const handler = [...features.values()].find(({ commands }) => commands?.[name])?.commands?.[name];
  if (handler) await handler(context);
  else context.editors.requireActive().tell(name);
}

/** The Explorer and the editor title pass a Uri; the Source Control view passes an object that has one. */
function resourceOf(target: unknown): vscode.Uri | undefined {
  return target instanceof vscode.Uri
    ? target
    : (target as { resourceUri?: vscode.Uri } | undefined)?.resourceUri;
}
