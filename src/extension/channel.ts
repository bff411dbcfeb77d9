import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { pack, unpack, type Packed } from '../base/wire';
import type { ToHost, ToWebview } from '../protocol/messages';
import type { Handlers, PageRequests, RequestContext } from '../protocol/requests';
import type { Host } from './host';

type Handler = (input: unknown, context: RequestContext) => unknown;

export interface ChannelOptions {
  /** Which page of the webview bundle to show. */
  page: string;
  /** Handlers by scope. */
  scopes: Record<string, object>;
  /** Called whenever the page has loaded, which it does again if the webview is moved or reloaded. */
  onReady?: () => void;
  /** Where file dialogs start. */
  folder?: vscode.Uri;
}

/** Loads a page into a panel and answers its requests. */
export class Channel {
  private readonly running = new Map<number, AbortController>();
  private readonly scopes: Record<string, object>;
  private closed = false;

  constructor(
    private readonly host: Host,
    private readonly panel: vscode.WebviewPanel,
    private readonly options: ChannelOptions,
  ) {
    this.scopes = { ...options.scopes, page: pageHandlers(host, options.folder) };
    const assets = vscode.Uri.joinPath(host.context.extensionUri, 'dist', 'webview');
    panel.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    panel.webview.onDidReceiveMessage((message: Packed<ToHost>) => this.receive(unpack(message)));
    panel.webview.html = pageHtml(panel.webview, assets, options.page);
    panel.onDidDispose(() => {
      this.closed = true;
      this.cancelAll();
    });
  }

  send(message: ToWebview): void {
    if (!this.closed) void this.panel.webview.postMessage(pack(message));
  }

  private receive(message: ToHost): void {
    if (message.type === 'request') void this.answer(message);
    else if (message.type === 'cancel') this.running.get(message.id)?.abort();
    else {
      this.cancelAll();
      this.options.onReady?.();
    }
  }

  private async answer({ id, scope, method, input }: ToHost & { type: 'request' }): Promise<void> {
    const cancel = new AbortController();
    const { signal } = cancel;
    this.running.set(id, cancel);
    const onProgress = (fraction: number, message?: string): void =>
      this.send({ type: 'progress', id, fraction, message });
    try {
      const value = await (this.scopes[scope] as Record<string, Handler>)[method](input, {
        signal,
        onProgress,
      });
      if (!signal.aborted) this.send({ type: 'response', id, value });
    } catch (error) {
      if (!signal.aborted) this.send({ type: 'response', id, failure: this.host.describe(error) });
    } finally {
      if (this.running.get(id) === cancel) this.running.delete(id);
    }
  }

  private cancelAll(): void {
    this.running.forEach((cancel) => cancel.abort());
  }
}

/** Opens a page that needs no corpus, such as a form. */
export function openPage(host: Host, title: string, options: ChannelOptions): vscode.WebviewPanel {
  const panel = vscode.window.createWebviewPanel(`tunemap.${options.page}`, title, vscode.ViewColumn.Active, {
    retainContextWhenHidden: true,
  });
  new Channel(host, panel, options);
  return panel;
}

function pageHandlers(host: Host, folder?: vscode.Uri): Handlers<PageRequests> {
  return {
    runJob: (request, context) => host.runForPage(request, context),
    pickPath: (request) => host.access.pick(request, folder),
    allowFolder: (path) => host.access.ask(path),
    openFile: (path) => vscode.commands.executeCommand<void>('vscode.open', vscode.Uri.file(path)),
    runCommand: (name) => vscode.commands.executeCommand<void>(`tunemap.${name}`),
  };
}

function pageHtml(webview: vscode.Webview, assets: vscode.Uri, page: string): string {
  const nonce = randomUUID();
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; font-src ${webview.cspSource}`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Tunemap</title>
    <link rel="stylesheet" href="${asset('main.css')}">
  </head>
  <body data-page="${page}"><div id="root"></div><script nonce="${nonce}" src="${asset('main.js')}"></script></body>
</html>`;
}
