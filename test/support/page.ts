// The page's store and the host's edit session, joined as the editor joins them, on a disk in memory.
import { resolve } from 'node:path';
import { openCorpus } from '../../src/analyses/open/open-corpus';
import type { SideNames } from '../../src/corpus/compare/sides';
import { readLabelFile } from '../../src/corpus/labels/label-set';
import { spliceDraft } from '../../src/corpus/table/draft';
import { WorkingCopy } from '../../src/corpus/table/working-copy';
import { Backup, readBackup } from '../../src/extension/document/backup';
import { EditSession } from '../../src/extension/document/edit-session';
import { rowCount } from '../../src/webview/state/corpus';
import { followCorpus, receive } from '../../src/webview/state/receive';
import { resetStore } from '../../src/webview/state/store';

export const [dataPath, labelsPath, backupPath] = ['data.csv', 'labels.csv', 'backup.json'].map((name) =>
  resolve('/corpus', name),
);

export function memoryFiles(disk: Map<string, Buffer>): any {
  const write = async (path, content) => void disk.set(path, Buffer.from(content));
  return {
    write,
    read: async (path) => disk.get(path),
    stat: async (path) => (disk.has(path) ? { size: disk.get(path).length, isFolder: false } : undefined),
    list: async () => [],
    remove: async (path) => void disk.delete(path),
    update: (path, change) => change(disk.get(path), (content) => write(path, content)),
  };
}

let stopFollowing: (() => void) | undefined;

export class TestEditor {
  readonly disk = new Map<string, Buffer>();
  readonly files = memoryFiles(this.disk);
  session: EditSession;
  preferences = {};
  /** What git would say of a merge. */
  sides: SideNames;
  /** The workbench's stacks. */
  done = [];
  undone = [];
  /** The sounds that were started, and the way to let the last one end. */
  played: number[] = [];
  endSound: (hasEnded?: boolean) => void = () => undefined;
  private backup: Backup;
  private inbox = [];
  private known: Buffer;

  static async open(data: string | Buffer, labels?: string | Buffer, more: Record<string, Buffer> = {}) {
    const editor = new TestEditor();
    editor.disk.set(dataPath, Buffer.from(data));
    if (labels !== undefined) editor.disk.set(labelsPath, Buffer.from(labels));
    for (const [path, content] of Object.entries(more)) editor.disk.set(path, content);
    await editor.restart();
    return editor;
  }

  /** As after a crash: only the disk and the preferences are left. */
  async restart() {
    clearTimeout((this.backup as any)?.timer);
    [this.done, this.undone, this.inbox, this.known] = [[], [], [], undefined];
    const session = new EditSession(
      { path: dataPath, readOnly: false },
      {
        onEdited: (message) => (this.inbox.push(message), this.backup.updateSoon()),
        onStep: (step) => (this.done.push(step), (this.undone = [])),
        onRowsChanged: () => (this.known = undefined),
      },
      await readBackup(this.files, backupPath),
    );
    this.session = session;
    this.backup = new Backup(this.files, backupPath, () => session.unsavedWork(), console.error);
    await this.read();
    this.reloadPage();
  }

  reloadPage() {
    stopFollowing?.();
    resetStore({
      edit: async (request) => this.session.edit(request),
      setPreference: async ({ name, value }) =>
        void (this.preferences = { ...this.preferences, [name]: value }),
      setUndoFence: async (isUp) => this.session.setFence(isUp),
      allowFolder: async () => false,
      playRow: (row) => {
        this.endSound(false);
        this.played.push(row);
        return new Promise((resolve) => (this.endSound = (hasEnded = true) => resolve(hasEnded)));
      },
      stopSound: () => this.endSound(false),
      prefetchRows: () => undefined,
      forgetSounds: () => undefined,
      nearestRow: (from = -1, qualifies) =>
        Array.from({ length: rowCount.peek() }, (_, step) => (from + 1 + step) % rowCount.peek()).find(
          (row) => qualifies(row, 0, row - from),
        ),
    });
    stopFollowing = followCorpus();
    const settings = {
      advanceAfterLabelling: true,
      playOnSelect: true,
      suggestLabels: false,
      renderer: 'auto',
    };
    this.inbox = [
      { type: 'settings', settings, preferences: this.preferences },
      ...this.session.stateMessages(),
    ];
    this.deliver();
  }

  /** Lets the host's messages reach the page. */
  deliver() {
    while (this.inbox.length > 0) receive(this.inbox.shift());
  }

  undo() {
    if (this.done.at(-1)?.undo()) this.undone.push(this.done.pop());
    this.deliver();
  }

  redo() {
    if (this.undone.at(-1)?.redo()) this.done.push(this.undone.pop());
    this.deliver();
  }

  /** False while a clash is open. */
  async save() {
    const { copy, labelSet } = this.session;
    if (copy.clashes.length > 0) return false;
    await copy.save(
      async (draft) => void this.disk.set(dataPath, (this.known = Buffer.from(spliceDraft(draft)))),
    );
    await labelSet.save(this.files);
    this.session.orphanedEdits = [];
    this.session.rowChanges = [];
    await this.backup.update();
    return true;
  }

  /** Someone else's changes to the two files arrive. */
  async pull(change: { data?: (text: string) => string; labels?: (text?: string) => string }) {
    if (change.data) this.disk.set(dataPath, Buffer.from(change.data(this.text(dataPath))));
    if (change.labels) this.disk.set(labelsPath, Buffer.from(change.labels(this.text(labelsPath))));
    await this.read();
    this.deliver();
  }

  text(path: string): string | undefined {
    return this.disk.get(path)?.toString();
  }

  /** As a save would write it. */
  cells(column = 'label'): string[] {
    const { copy } = this.session;
    return Array.from({ length: copy.corpus.rowCount }, (_, row) => copy.cell(row, column));
  }

  private async read() {
    const { session } = this;
    const bytes = this.disk.get(dataPath);
    session.labelSet.follow(await readLabelFile(this.files, dataPath));
    if (this.known?.equals(bytes)) return session.announce([]);
    let opened;
    const request = {
      corpus: { path: dataPath, bytes },
      previous: session.copy?.draft().table,
      rowChanges: session.rowChanges,
      sides: this.sides,
    };
    await openCorpus(request, { files: this.files, partial: (value) => (opened = value) } as any);
    session.follow(new WorkingCopy(opened.table, opened.clashes), opened);
    this.known = bytes;
    this.backup.updateSoon();
    this.inbox.push(...session.stateMessages());
  }
}
