import type * as vscode from 'vscode';
import type { CommandName } from '../protocol/command-names';
import type { MapEditorProvider } from './editor-provider';
import type { Host } from './host';
import type { MapEditor } from './map-editor';

export interface CommandContext {
  host: Host;
  editors: MapEditorProvider;
  /** The file or folder whose menu the command was picked from, if any. */
  resource?: vscode.Uri;
}

/** The host's part of a user task. A command in package.json that no feature has goes to the active map's page. */
export interface Feature {
  /** Called once, when the extension starts. */
  start?: (host: Host, editors: MapEditorProvider) => vscode.Disposable[];
  /** By name, without `tunemap.`. What one throws is shown to the user. */
  commands?: Partial<Record<CommandName, (context: CommandContext) => unknown>>;
  /** The handlers of the requests that the page makes in this feature's scope. */
  requests?: (editor: MapEditor) => object;
  /** Called for each new tab. What it throws is only logged. */
  onOpen?: (editor: MapEditor) => Promise<void>;
}
