import * as vscode from 'vscode';
import { contributes } from '../../package.json';
import type { CommandName } from '../protocol/command-names';
import { MapEditorProvider, mapViewType } from './editor-provider';
import type { CommandContext } from './feature';
import { features } from './features';
import { Host } from './host';

export function activate(context: vscode.ExtensionContext): void {
  const host = new Host(context);
  const editors = new MapEditorProvider(host, features);
  context.subscriptions.push(
    vscode.window.registerCustomEditorProvider(mapViewType, editors, {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.workspace.onWillRenameFiles((event) => event.waitUntil(editors.saveBeforeRename(event))),
    ...Object.values(features).flatMap(({ start }) => start?.(host, editors) ?? []),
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

async function runCommand(name: CommandName, context: CommandContext): Promise<void> {
  const handler = Object.values(features).find(({ commands }) => commands?.[name])?.commands?.[name];
  if (handler) await handler(context);
  else context.editors.requireActive().tell(name);
}

/** The Explorer and the editor title pass a Uri; the Source Control view passes an object that has one. */
function resourceOf(target: unknown): vscode.Uri | undefined {
  return target instanceof vscode.Uri
    ? target
    : (target as { resourceUri?: vscode.Uri } | undefined)?.resourceUri;
}
