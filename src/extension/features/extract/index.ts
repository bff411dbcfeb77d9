import { dirname, resolve } from 'node:path';
import * as vscode from 'vscode';
import { readCorpusSettings } from '../../../corpus/settings/settings';
import type { CreateCorpusRequests } from '../../../protocol/extract';
import type { Handlers } from '../../../protocol/requests';
import { openPage } from '../../channel';
import type { CommandContext, Feature } from '../../feature';
import { chooseFolder } from '../../form';
import { Preferences } from '../../preferences';
import { addContours } from './add-contours';
import { importTable } from './import-table';

const memory = 'form:corpus';

export const feature: Feature = { commands: { createCorpus, addContours, importTable } };

async function createCorpus(command: CommandContext): Promise<void> {
  const { host, editors, resource } = command;
  const open = resource ? undefined : await corpusInFront(command);
  const folder = open?.folder ?? (await chooseFolder(host, resource, 'Folder of Recordings'));
  if (folder === undefined) return;
  const uri = vscode.Uri.file(folder);
  const preferencesOf = (path: string) => new Preferences(host.context.globalState, path);
  const handlers: Handlers<CreateCorpusRequests> = {
    places: (chosen = folder) => ({
      folder: chosen,
      workspace: vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath,
      out: chosen === folder ? open?.out : undefined,
      last: preferencesOf(chosen).all[memory] as string | undefined,
    }),
    async create(input, context) {
      await vscode.workspace.save(vscode.Uri.file(input.out));
      preferencesOf(input.folder).set(memory, input.out);
      return host.run('extract.extract', input, context);
    },
    async openMap(corpus) {
      await editors.open(vscode.Uri.file(corpus));
      panel.dispose();
    },
  };
  const panel = openPage(host, 'Create Corpus', {
    page: 'createCorpus',
    scopes: { extract: handlers },
    folder: uri,
  });
}

/** The form is for the open corpus, if that was extracted. */
async function corpusInFront({ host, editors }: CommandContext) {
  const document = editors.active?.document;
  if (!document) return undefined;
  const { audio, extract } = await readCorpusSettings(host.files, document.path);
  if (!extract) return undefined;
  return { out: document.path, folder: audio && resolve(dirname(document.path), audio) };
}
