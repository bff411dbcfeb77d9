import * as vscode from 'vscode';
import type { PageCommand, ViewSettings } from '../protocol/messages';
import { Channel } from './channel';
import type { CorpusDocument } from './document/corpus-document';
import type { Host } from './host';
import { Preferences } from './preferences';

/** Called once for each new tab. It gives the handlers of the page's requests, by scope. */
export type HandlersFor = (editor: MapEditor) => Record<string, object>;

/** One tab that shows a corpus. A document can have several. */
export class MapEditor {
  readonly preferences: Preferences;
  /** Resolves when the page first shows the corpus, or why it cannot. */
  readonly ready: Promise<void>;
  private readonly channel: Channel;

  constructor(
    readonly host: Host,
    readonly document: CorpusDocument,
    readonly panel: vscode.WebviewPanel,
    handlersFor: HandlersFor,
  ) {
    this.preferences = new Preferences(host.context.globalState, document.path);
    const scopes = handlersFor(this);

    let listening = false;
    let markReady = (): void => undefined;
    this.ready = new Promise<void>((resolve) => (markReady = resolve)).then(() => document.settled());
    const onReady = (): void => {
      listening = true;
      this.sendSettings();
      this.resend();
      markReady();
    };
    this.channel = new Channel(host, panel, {
      page: 'map',
      scopes,
      onReady,
      folder: vscode.Uri.joinPath(document.uri, '..'),
    });

    const subscriptions = vscode.Disposable.from(
      document.onMessage((message) => listening && this.channel.send(message)),
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration('tunemap') && this.sendSettings(),
      ),
    );
    panel.onDidDispose(() => {
      subscriptions.dispose();
      document.session.setFence(false);
    });
  }

  /** Runs the command of this name that a feature of the page defines. */
  tell(name: PageCommand, argument?: unknown): void {
    void this.ready.then(() => this.channel.send({ type: 'command', name, argument }));
  }

  /** Makes the page show the document as it is. */
  resend(): void {
    this.document.stateMessages().forEach((message) => this.channel.send(message));
  }

  private sendSettings(): void {
    const configuration = vscode.workspace.getConfiguration('tunemap') as unknown as ViewSettings;
    const { advanceAfterLabelling, playOnSelect, suggestLabels, renderer } = configuration;
    const settings = { advanceAfterLabelling, playOnSelect, suggestLabels, renderer };
    this.channel.send({ type: 'settings', settings, preferences: this.preferences.all });
  }
}
