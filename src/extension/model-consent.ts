import * as vscode from 'vscode';
import { isDownloadNotAllowed, type DownloadNotAllowedError, type ModelAccess } from '../base/pretrained';
import type { FolderAccess } from './folder-access';

/** The folder that the user named for each repository, until the window closes. */
const namedFolders = new Map<string, string>();

/** Runs a job and, if it needs a pretrained model that is not here, asks the user and runs it again. */
export async function withModelConsent<Result>(
  folders: FolderAccess,
  run: (access: ModelAccess) => Promise<Result>,
): Promise<Result> {
  try {
    return await run({});
  } catch (error) {
    if (!isDownloadNotAllowed(error)) throw error;
    const { repository } = error;
    const named = namedFolders.get(repository);
    const access = named === undefined ? await ask(error, folders) : { modelFolder: named };
    // Only a folder that has served is kept, so that a wrong one can be put right.
    namedFolders.delete(repository);
    const result = await run(access);
    if (access.modelFolder !== undefined) namedFolders.set(repository, access.modelFolder);
    return result;
  }
}

async function ask(
  { repository, megabytes }: DownloadNotAllowedError,
  folders: FolderAccess,
): Promise<ModelAccess> {
  const detail = `Tunemap would fetch ${megabytes} MB from Hugging Face, once. Nothing of your corpus is sent.`;
  const answer = await vscode.window.showInformationMessage(
    `Download the pretrained model ${repository}?`,
    { modal: true, detail },
    'Download',
    'Use a Folder…',
  );
  if (answer === 'Download') return { allowDownload: true };
  const modelFolder = answer && (await folders.pick({ kind: 'folder', title: `A copy of ${repository}` }));
  if (modelFolder) return { modelFolder };
  throw new DOMException(`${repository} was not downloaded.`, 'AbortError');
}
