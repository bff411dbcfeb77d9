import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import {
  rememberedOf,
  settleOptions,
  type Given,
  type Options,
  type Settled,
  type Values,
} from '../base/options';
import type { FormRequests, FormText, Preparation } from '../protocol/form';
import type { Handlers, RequestContext } from '../protocol/requests';
import { openPage } from './channel';
import type { Host } from './host';
import { Preferences } from './preferences';

export interface Form<Declared> extends FormText {
  /** The folder or file that the job reads. The form remembers what was last chosen for it, its corpus too. */
  subject: string;
  options: Declared;
  /** For the first time. A required file to write starts as its suggestion, in or beside the subject. */
  start?: Partial<Given<Declared>>;
  /** Fits the fields to the subject, again whenever a value changes. It must be quick. */
  prepare?: (values: Partial<Given<Declared>>) => Preparation<Declared> | Promise<Preparation<Declared>>;
  /** What it throws is shown in the form, which stays open. */
  run: (values: Settled<Declared>, context: RequestContext) => Promise<void>;
}

/** Asks for the options of a job that has no open corpus, on a page of its own, and runs it. */
export async function showForm<Declared extends Options>(host: Host, form: Form<Declared>): Promise<void> {
  const { title, about, action, subject, options } = form;
  const folder = (await host.files.stat(subject))?.isFolder ? subject : dirname(subject);
  const uri = vscode.Uri.file(folder);
  const home = vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath;
  const preferences = new Preferences(host.context.globalState, subject);
  const memory = `form:${title}`;
  const suggested = Object.fromEntries(
    Object.entries(options).flatMap(([key, option]) =>
      option.kind === 'path' && option.required && option.suggestion
        ? [[key, join(folder, option.suggestion)]]
        : [],
    ),
  );

  const handlers: Handlers<FormRequests> = {
    open() {
      const last = preferences.all[memory];
      const values = { ...suggested, ...(last ? rememberedOf(options, last) : form.start) };
      return { title, about, action, subject, home, options, values };
    },
    prepare: (values) => form.prepare?.(values as never) ?? { fields: {} },
    async submit(values, context) {
      const settled = settleOptions(options, values);
      preferences.set(memory, rememberedOf(options, values));
      for (const [key, option] of Object.entries(options)) {
        const path = (settled as Values)[key];
        // Unsaved labels go to disk before the job brings their corpus up to date.
        if (option.kind === 'path' && option.path === 'update' && typeof path === 'string')
          await vscode.workspace.save(vscode.Uri.file(path));
      }
      await form.run(settled, context);
      panel.dispose();
    },
  };
  const panel = openPage(host, title, { page: 'form', scopes: { form: handlers }, folder: uri });
}

/** The folder whose menu the command came from, or else one that the user picks. */
export async function chooseFolder(
  host: Host,
  resource: vscode.Uri | undefined,
  title: string,
): Promise<string | undefined> {
  // A command from a map's menu is handed the corpus.
  const isFolder = resource && (await vscode.workspace.fs.stat(resource)).type & vscode.FileType.Directory;
  return isFolder ? resource.fsPath : host.access.pick({ kind: 'folder', title });
}
