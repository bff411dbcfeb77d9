import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import type { CorpusView } from '../../analyses/open/corpus-view';
import { InputError } from '../../base/errors';
import type { Packed } from '../../base/wire';
import type { CorpusSource } from '../../corpus/table/corpus';
import { editsIn, type Draft } from '../../corpus/table/draft';
import type { CellEdit } from '../../corpus/table/edits';
import type { LabelChange } from '../../corpus/labels/changes';
import { WorkingCopy, type Change } from '../../corpus/table/working-copy';
import type { Failure, ToWebview } from '../../protocol/messages';
import { createFiles } from '../../runtime/files';
import { asPlainText, type Host } from '../host';
import { isEmpty, type Backup, type UnsavedWork } from './backup';
import { DiskFile, type DiskVersion } from './disk-file';
import { EditHistory } from './edit-history';
import { showHomeless, warnOfHomeless } from './homeless-changes';
import { LabelSetDraft } from './label-set-draft';
import { MapShelf } from './map-shelf';
import { readCorpus } from './read-corpus';
import { watchCorpus } from './watch';

interface Loaded {
  copy: WorkingCopy;
  view: Packed<CorpusView>;
  movedRows?: Int32Array;
  problems?: ToWebview;
}

/** An open corpus: its unsaved work, and how that is kept in step with the disk. */
export class CorpusDocument implements vscode.CustomDocument {
  readonly path: string;
  readonly readOnly: boolean;
  readonly maps: MapShelf;
  readonly history: EditHistory;
  /** Rises each time the file is read. */
  generation = 0;

  private readonly messages = new vscode.EventEmitter<ToWebview>();
  /** What every view of the document must be told. */
  readonly onMessage = this.messages.event;

  private readonly disk: DiskFile;
  private readonly labelSet: LabelSetDraft;
  private readonly watcher?: vscode.Disposable;
  private loaded?: Loaded;
  private failure?: Failure;
  /** Unsaved changes that fit no row of the file as it now is. */
  private homeless: Change[];
  private turns: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    readonly uri: vscode.Uri,
    readonly backup: Backup,
    restored?: UnsavedWork,
  ) {
    // Only an address with this scheme keeps the server of a Windows network path.
    this.path = uri.with({ scheme: 'file' }).fsPath;
    // The old side of a git diff arrives as an editable document.
    this.readOnly = uri.scheme !== 'file';
    this.disk = new DiskFile(uri);
    this.homeless = restored?.cells ?? [];
    this.labelSet = new LabelSetDraft(restored?.labels);
    const send = (message: ToWebview): void => this.messages.fire(message);
    this.maps = new MapShelf(host, this, send);
    this.history = new EditHistory(this, this.labelSet, send);
    host.access.allowForNow(dirname(this.path));
    if (!this.readOnly) {
      this.watcher = watchCorpus(uri, {
        corpus: () => this.refresh(),
        labels: () => this.inTurn(() => this.readLabelSet()),
        maps: () =>
          this.inTurn(() => this.maps.readFolder()).catch((error: unknown) => void host.describe(error)),
      });
    }
    void this.refresh();
  }

  /** Throws if the file is no corpus. Await `settled()` first, right after opening. */
  get copy(): WorkingCopy {
    if (!this.loaded) throw new InputError(this.failure?.message ?? 'The corpus is still opening.');
    return this.loaded.copy;
  }

  /** Resolves when no read or save is under way. */
  async settled(): Promise<void> {
    await this.turns;
  }

  /** The corpus with its unsaved edits, for a job. */
  source(): CorpusSource {
    return { path: this.path, draft: this.copy.draft() };
  }

  /** Brings a view that has just loaded up to date. */
  greeting(): ToWebview[] {
    if (!this.loaded) return this.failure ? [{ type: 'unusable', failure: this.failure }] : [];
    const { copy, view, movedRows, problems } = this.loaded;
    const { generation, readOnly } = this;
    return [
      { type: 'labelSet', definitions: this.labelSet.definitions },
      {
        type: 'corpus',
        fileName: basename(this.path),
        readOnly,
        generation,
        view,
        edits: editsIn(copy.draft().edits),
        movedRows,
      },
      { type: 'clashes', clashes: copy.clashes },
      ...this.maps.greeting(),
      ...(problems ? [problems] : []),
    ];
  }

  /** Makes one step to undo. `generation` is the one whose row numbers the edits use. */
  edit(
    title: string,
    cells: readonly CellEdit[],
    labels: LabelChange[] = [],
    generation = this.generation,
  ): void {
    if (this.readOnly) throw new InputError('This version of the file is read-only.');
    this.history.edit(title, this.renumber(cells, generation), labels);
  }

  /** Makes the work that came from a backup a step to undo, which also marks the tab as unsaved. */
  offerRestoredWork(): void {
    const work = this.unsavedWork();
    if (!this.loaded || isEmpty(work)) return;
    this.history.addStep('Restore unsaved edits', work);
    const message = `Your unsaved edits to ${basename(this.path)} were restored from a backup. Undo drops them.`;
    void vscode.window.showInformationMessage(asPlainText(message));
  }

  unsavedWork(): UnsavedWork {
    return {
      cells: [...this.homeless, ...(this.loaded?.copy.unsavedChanges() ?? [])],
      labels: this.labelSet.changes,
    };
  }

  /** Follows the file if it has changed. A version that cannot be read leaves the last good one open. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.follow()).catch((error: unknown) => {
      const failure = this.host.describe(error);
      if (failure.message === this.failure?.message) return;
      this.failure = failure;
      if (!this.loaded) return this.messages.fire({ type: 'unusable', failure });
      void vscode.window.showWarningMessage(
        asPlainText(`${failure.message} The map shows the last version that could be read.`),
      );
    });
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      await this.disk.update(async (outside, write) => {
        if (outside) await this.takeIn(outside);
        const { clashes } = this.copy;
        if (clashes.length > 0) {
          throw new InputError(
            `Both sides changed ${clashes.length} of the cells. Choose a value for each in the map, then save.`,
          );
        }
        await this.copy.save(async (draft) => write(await this.splice(draft)));
      });
      await this.labelSet.save(this.host.files, this.path);
      if (this.homeless.length > 0) await showHomeless(this.homeless);
      this.homeless = [];
      await this.dropStaleBackup();
    });
  }

  async saveAs(destination: vscode.Uri): Promise<void> {
    this.host.access.allowForNow(dirname(destination.fsPath));
    await createFiles().write(destination.fsPath, await this.splice(this.copy.draft()));
    await new LabelSetDraft(this.labelSet.changes).save(this.host.files, destination.fsPath);
    if (this.homeless.length > 0) await showHomeless(this.homeless);
    await this.dropUnsavedWork();
  }

  revert(): Promise<void> {
    return this.inTurn(async () => {
      await this.dropUnsavedWork();
      this.disk.forget();
      if (await this.disk.exists()) await this.follow({ dropUnsaved: true });
    });
  }

  dispose(): void {
    this.watcher?.dispose();
    this.maps.dispose();
    this.messages.dispose();
    this.history.dispose();
  }

  /** VS Code leaves the last backup in place when undoing makes a document clean. */
  async dropStaleBackup(): Promise<void> {
    if (isEmpty(this.unsavedWork())) await this.backup.discard();
  }

  private async dropUnsavedWork(): Promise<void> {
    if (this.loaded) this.history.apply(this.copy.editsToUndo(this.copy.unsavedChanges()), []);
    this.homeless = [];
    this.labelSet.changes = [];
    await this.backup.discard();
  }

  private splice(draft: Draft): Promise<Uint8Array> {
    return this.host.run('open.spliceDraft', draft, { quick: true });
  }

  /** An edit can be on its way from the page while the file is read again. */
  private renumber(cells: readonly CellEdit[], generation: number): readonly CellEdit[] {
    if (generation === this.generation) return cells;
    const moved = generation === this.generation - 1 ? this.loaded?.movedRows : undefined;
    if (!moved || cells.some(({ row }) => moved[row] < 0)) {
      throw new InputError(
        'The file changed on disk just then, so that edit was not made. Please make it again.',
      );
    }
    return cells.map((edit) => ({ ...edit, row: moved[edit.row] }));
  }

  private async follow({ dropUnsaved = false } = {}): Promise<void> {
    const version = await this.disk.readIfChanged();
    if (version) await this.takeIn(version, { dropUnsaved });
  }

  private async takeIn(version: DiskVersion, { dropUnsaved = false } = {}): Promise<void> {
    const previous = this.loaded?.copy.draft().table;
    const { opened, audit } = await readCorpus(this.host, {
      corpus: { path: this.path, bytes: version.bytes },
      previous,
    });
    // Before the wait, so that decoding the file and sending it to the page are two short pauses.
    const copy = new WorkingCopy(opened.table, opened.clashes);
    await this.readLabelSet();

    copy.twinKeys = opened.twinKeys;
    if (this.loaded && opened.movedRows) copy.learnRowsFrom(this.loaded.copy, opened.movedRows);
    const homelessBefore = this.loaded ? this.homeless.length : 0;
    this.homeless = copy.carryOver(dropUnsaved ? [] : this.unsavedWork().cells);
    const loaded: Loaded = (this.loaded = { copy, view: opened.view, movedRows: opened.movedRows });
    this.failure = undefined;
    this.generation++;
    version.accept();

    this.maps.follow(opened);
    this.greeting().forEach((message) => this.messages.fire(message));
    if (this.homeless.length > homelessBefore) warnOfHomeless(basename(this.path), this.homeless);
    // The markers are gone from the map but still in the file, so there is something to save.
    if (opened.hadMarkers && !this.readOnly) this.history.addStep('Merge', { cells: [], labels: [] });

    const { problems, problemCount, twinKeys, fingerprint, mappableRows } = await audit;
    copy.twinKeys = twinKeys;
    loaded.problems = { type: 'problems', problems, problemCount };
    this.messages.fire(loaded.problems);
    if (!previous) void this.maps.makeAutomaticMaps(fingerprint, mappableRows);
  }

  private async readLabelSet(): Promise<void> {
    await this.labelSet
      .read(this.host.files, this.path)
      .catch((error: unknown) => void this.host.report(error));
    this.messages.fire({ type: 'labelSet', definitions: this.labelSet.definitions });
  }

  /** Reads and saves take turns, so that none of them sees half of another. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.turns.then(work);
    this.turns = result.catch(() => undefined);
    return result;
  }
}
