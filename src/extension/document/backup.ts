import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import * as z from 'zod';
import type { LabelChange } from '../../corpus/labels/changes';
import type { Change } from '../../corpus/table/working-copy';
import { parseJson } from '../../formats/json';
import { createFiles } from '../../runtime/files';
import { asPlainText, type Host } from '../host';

/** Kept by row key, not as a copy of the file, so that it also fits a file that changed while VS Code was closed. */
export interface UnsavedWork {
  cells: Change[];
  labels: LabelChange[];
}

export function isEmpty({ cells, labels }: UnsavedWork): boolean {
  return cells.length + labels.length === 0;
}

const text = z.string();
const definition = z
  .object({ label: text, color: text, key: text, description: text, column: text })
  .optional();
const backupSchema = z.object({
  version: z.literal(1),
  cells: z.array(z.object({ key: text, column: text, from: text, to: text })),
  labels: z.array(z.object({ from: definition, to: definition })),
});

/**
 * A corpus's unsaved work, for hot exit. Its path follows from the corpus's, because after a crash VS Code
 * reopens the tab without saying that there is a backup.
 */
export class Backup {
  private readonly files = createFiles();
  private readonly path: string;
  private writes = 0;

  constructor(
    private readonly host: Host,
    private readonly uri: vscode.Uri,
  ) {
    const name = createHash('sha1').update(uri.toString()).digest('hex');
    this.path = join(host.context.globalStorageUri.fsPath, 'backups', `${name}.json`);
  }

  /** A damaged backup is set aside, since labels may still be read out of it, and the user is told. */
  async read(): Promise<UnsavedWork | undefined> {
    if (!(await this.files.stat(this.path))) return undefined;
    try {
      return parseJson(await this.files.read(this.path), this.path, backupSchema);
    } catch (error) {
      this.host.describe(error);
      const remains = `${this.path}.damaged`;
      await vscode.workspace.fs.rename(vscode.Uri.file(this.path), vscode.Uri.file(remains), {
        overwrite: true,
      });
      const message = `The backup of your unsaved edits to ${basename(this.uri.fsPath)} cannot be read, so the file opens as last saved. What is left of it is in ${remains}.`;
      void vscode.window.showErrorMessage(asPlainText(message));
      return undefined;
    }
  }

  async write(work: UnsavedWork): Promise<vscode.CustomDocumentBackup> {
    const number = ++this.writes;
    await this.files.write(this.path, JSON.stringify({ version: 1, ...work }));
    // VS Code deletes each backup once it has the next, and they share a path.
    return { id: this.path, delete: () => void (number === this.writes && this.discard()) };
  }

  discard(): Promise<void> {
    return this.files.remove(this.path);
  }
}
