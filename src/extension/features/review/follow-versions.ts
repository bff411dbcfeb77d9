import type * as vscode from 'vscode';
import type { OtherVersion } from '../../../protocol/review';
import type { GitFile } from '../../../runtime/git';
import { undefinedIfRefused } from '../../../runtime/run-git';
import type { MapEditor } from '../../map-editor';
import { gitFileAt, watchRepository } from './repository';

type Revision = OtherVersion & { kind: 'revision' };

export async function blobOf(file: GitFile, { revision, sinceFork }: Revision): Promise<string> {
  return file.blobIn(sinceFork ? await file.mergeBase(revision) : revision);
}

/**
 * Gives a function to call before a version is read for a part of the page. If git then has other content for
 * it, also after the file's first commit, the page gets the command `versionMoved`.
 */
export function followVersions(
  editor: MapEditor,
): (part: 'review' | 'history', version: OtherVersion) => Promise<void> {
  const { host, document, panel } = editor;
  const shown = new Map<string, { version: Revision; blob?: string }>();
  let watcher: Pick<vscode.Disposable, 'dispose'> | undefined;
  panel.onDidDispose(() => {
    watcher?.dispose();
    // A request that is still under way must not start another.
    watcher = { dispose: () => undefined };
  });

  async function compare(): Promise<void> {
    // Asked afresh, because the file may have been renamed.
    const file = await gitFileAt(document.path);
    let hasMoved = false;
    for (const entry of shown.values()) {
      const blob = await blobOf(file, entry.version).catch(undefinedIfRefused);
      hasMoved ||= blob !== entry.blob;
      entry.blob = blob;
    }
    if (hasMoved) editor.tell('versionMoved');
  }

  return async (part, version) => {
    if (version.kind !== 'revision') return void shown.delete(part);
    const file = await gitFileAt(document.path);
    watcher ??= watchRepository(file, () => void compare().catch((error: unknown) => host.describe(error)));
    shown.set(part, { version, blob: await blobOf(file, version).catch(undefinedIfRefused) });
  };
}
