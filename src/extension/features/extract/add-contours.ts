import * as vscode from 'vscode';
import { counted } from '../../../base/display-text';
import { InputError } from '../../../base/errors';
import type { CommandContext } from '../../feature';
import { asPlainText } from '../../host';

/** Tracks the pitch of a table's own rows. */
export async function addContours({ host, editors }: CommandContext): Promise<void> {
  const { document } = editors.requireActive();
  if (document.copy.corpus.hasContours) throw new InputError('This corpus has contours already.');
  // The contours are spliced into the file on disk.
  if (document.hasUnsavedWork && !(await vscode.workspace.save(document.uri))) return;
  const folder = await host.run('open.recordingsFolderOf', { corpusPath: document.path }, { quick: true });
  const { rowCount, skipped } = await host.runWithProgress('Adding contours', 'extract.extract', {
    folder,
    out: document.path,
  });
  await document.refresh();
  const files = new Set(document.copy.corpus.files);
  const failed = rowCount === 0 ? skipped : skipped.filter(({ file }) => files.has(file));
  if (failed.length === 0) return;
  const message = `No contour for ${counted(failed.length, 'row')}. ${failed[0].file}: ${failed[0].reason}`;
  void vscode.window.showWarningMessage(asPlainText(message));
}
