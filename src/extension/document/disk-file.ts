import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { readTableBytes } from '../../formats/csv/read';
import { createFiles } from '../../runtime/files';

const hashedAtOnce = 1 << 22;

export interface DiskVersion {
  bytes: Uint8Array;
  /** False if it is only read again. */
  isNew: boolean;
  /** Call once these bytes are what the editor shows. */
  accept(): void;
}

type Write = (bytes: Uint8Array) => Promise<void>;

/** The file that the user opened. Changes are found by content, because a checkout can keep a file's time. */
export class DiskFile {
  private readonly files = createFiles();
  private knownHash?: string;
  /** How often a reading was asked for, and how many of those the last reading served. */
  private readonly readings = { asked: 0, served: 0 };

  constructor(private readonly uri: vscode.Uri) {}

  async exists(): Promise<boolean> {
    return this.uri.scheme !== 'file' || (await this.files.stat(this.uri.fsPath)) !== undefined;
  }

  async readIfChanged(): Promise<DiskVersion | undefined> {
    const { uri } = this;
    const bytes = await (uri.scheme === 'file'
      ? readTableBytes(this.files, uri.fsPath)
      : vscode.workspace.fs.readFile(uri));
    return this.ifChanged(bytes);
  }

  /**
   * Runs `save` with what others have saved since the file was last read, if anything, and again if they save
   * before it has written. A file that was deleted is written anew.
   */
  update(save: (outside: DiskVersion | undefined, write: Write) => Promise<void>): Promise<void> {
    return this.files.update(this.uri.fsPath, async (onDisk, write) =>
      save(onDisk && (await this.ifChanged(onDisk)), async (bytes) => {
        [this.knownHash] = await Promise.all([hashOf(bytes), write(bytes)]);
      }),
    );
  }

  forget(): void {
    this.knownHash = undefined;
  }

  /** The next reading gives the file even if it has not changed. */
  expire(): void {
    this.readings.asked++;
  }

  private async ifChanged(bytes: Uint8Array): Promise<DiskVersion | undefined> {
    const hash = await hashOf(bytes);
    const [isNew, { asked, served }] = [hash !== this.knownHash, this.readings];
    if (!isNew && asked === served) return undefined;
    return { bytes, isNew, accept: () => ([this.knownHash, this.readings.served] = [hash, asked]) };
  }
}

/** In parts, so that a large file neither holds up the host nor is copied. */
async function hashOf(bytes: Uint8Array): Promise<string> {
  const hash = createHash('sha1');
  for (let at = 0; at < bytes.length; at += hashedAtOnce) {
    hash.update(bytes.subarray(at, at + hashedAtOnce));
    await setImmediate();
  }
  return hash.digest('hex');
}
