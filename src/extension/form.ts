import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import {
  isCorpusOption,
  rememberedOf,
  settleOptions,
  type Given,
  type Options,
  type Settled,
  type Values,
} from '../base/options';
import { findOwnCorpora } from '../corpus/settings/own-corpora';
import { readCorpusSettings, type CorpusSettings } from '../corpus/settings/settings';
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
  /**
   * For a job that brings a corpus up to date: its values in that corpus's settings, or undefined if another job made it.
   * The form starts with the folder's own corpus, and shows these.
   */
  storedIn?: (settings: CorpusSettings, corpus: string) => Values | undefined | Promise<Values | undefined>;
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

  const corpusKey = Object.keys(options).find((key) => isCorpusOption(options[key])) ?? '';
  const storedIn = form.storedIn ?? (() => undefined);
  async function storedWith(corpus: string): Promise<Values> {
    if (!(await host.files.stat(corpus))) return {};
    return (await storedIn(await readCorpusSettings(host.files, corpus), corpus)) ?? {};
  }

  const handlers: Handlers<FormRequests> = {
    async open() {
      const last = rememberedOf(options, preferences.all[memory] ?? form.start ?? {});
      const [own] = await findOwnCorpora(host.files, folder, storedIn, last[corpusKey] as string | undefined);
      const values = { ...suggested, ...last, ...(own && { ...(await storedWith(own)), [corpusKey]: own }) };
      return { title, about, action, subject, home, options, values };
    },
    storedWith,
    prepare: (values) => form.prepare?.(values as never) ?? { fields: {} },
    async submit(values, context) {
      const settled = settleOptions(options, values);
      preferences.set(memory, rememberedOf(options, values));
      const corpus = (settled as Values)[corpusKey];
      // Unsaved labels go to disk before the job brings their corpus up to date.
      if (typeof corpus === 'string') await vscode.workspace.save(vscode.Uri.file(corpus));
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

/** With undefined for each option that has no value, so that it takes the place of a remembered one. */
export function everyOption(options: Options, values: Values): Values {
  return Object.fromEntries(Object.keys(options).map((key) => [key, values[key] || undefined]));
}
