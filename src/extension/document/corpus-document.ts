import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import type { LabelChange } from '../../corpus/labels/changes';
import { readLabelFile } from '../../corpus/labels/label-set';
import { readConventions, readingOf } from '../../corpus/table/conventions';
import type { CorpusSource } from '../../corpus/table/corpus';
import type { Draft } from '../../corpus/table/draft';
import type { CellEdit } from '../../corpus/table/edits';
import type { RowChange } from '../../corpus/table/row-changes';
import { WorkingCopy } from '../../corpus/table/working-copy';
import type { Failure, ToWebview } from '../../protocol/messages';
import { createFiles } from '../../runtime/files';
import { asPlainText, type Host } from '../host';
import { Backup, isEmpty, type UnsavedWork } from './backup';
import { DiskFile, type DiskVersion } from './disk-file';
import { EditSession, type UndoStep } from './edit-session';
import { MapStore } from './map-store';
import { showOrphanedEdits, warnOfOrphanedEdits } from './orphaned-edits';
import { readCorpus } from './read-corpus';
import { backupPathOf } from './restore';
import { offerToAddLabels } from './shared-labels';
import { watchCorpus } from './watch';

/** An open corpus: its unsaved work, and how that is kept in step with the disk. */
export class CorpusDocument implements vscode.CustomDocument {
  readonly path: string;
  readonly readOnly: boolean;
  readonly maps: MapStore;
  readonly session: EditSession;
  readonly backup: Backup;

  private readonly messages = new vscode.EventEmitter<ToWebview>();
  /** What every view of the document must be told. */
  readonly onMessage = this.messages.event;

  private readonly steps = new vscode.EventEmitter<UndoStep>();
  readonly onStep = this.steps.event;

  private readonly disk: DiskFile;
  private readonly watcher?: vscode.Disposable;
  private problems?: ToWebview;
  private failure?: Failure;
  private labelSetFailure?: Failure;
  /** The same bytes mean something else once the pitch unit has changed, or NA has become a label. */
  private reading?: string;
  private turns: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    readonly uri: vscode.Uri,
    restored?: UnsavedWork,
  ) {
    // Only an address with this scheme keeps the server of a Windows network path.
    this.path = uri.with({ scheme: 'file' }).fsPath;
    // The old side of a git diff arrives as an editable document.
    this.readOnly = uri.scheme !== 'file';
    this.disk = new DiskFile(uri);
    const send = (message: ToWebview): void => this.messages.fire(message);
    this.maps = new MapStore(host, this, send);
    this.session = new EditSession(
      this,
      {
        onEdited: (message) => {
          send(message);
          this.maps.noteEdits(message.edits);
          this.backup.updateSoon();
        },
        onStep: (step) => this.steps.fire(step),
        onRowsChanged: () => this.readAgain(),
      },
      restored,
    );
    this.backup = new Backup(
      createFiles(),
      backupPathOf(host, uri),
      () => this.session.unsavedWork(),
      (error) => void host.report(error),
    );
    host.access.allowForNow(dirname(this.path));
    if (!this.readOnly) {
      this.watcher = watchCorpus(uri, {
        corpus: () => this.refresh(),
        // Keys that the user has typed into labels.csv are their own choice, unlike those of a pull.
        labelsTyped: () => this.refresh().then(() => send({ type: 'command', name: 'adoptListedKeys' })),
        maps: () =>
          this.inTurn(() => this.maps.readFolder()).catch((error: unknown) => void host.describe(error)),
      });
    }
    void this.refresh();
  }

  /** Throws if the file is no corpus. Await `settled()` first, right after opening. */
  get copy(): WorkingCopy {
    if (!this.session.copy) throw new InputError(this.failure?.message ?? 'The corpus is still opening.');
    return this.session.copy;
  }

  get generation(): number {
    return this.session.generation;
  }

  get hasUnsavedWork(): boolean {
    return !isEmpty(this.session.unsavedWork());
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
  stateMessages(): ToWebview[] {
    const maps = this.session.copy ? this.maps.stateMessages() : [];
    return [
      this.readability(),
      ...this.session.stateMessages(),
      ...maps,
      ...(this.problems ? [this.problems] : []),
    ];
  }

  /** Makes one step to undo. `generation` is the one whose row numbers the edits use. */
  edit(title: string, cells: readonly CellEdit[], labels?: LabelChange[], generation?: number): void {
    this.session.edit({ title, cells, labels, generation });
  }

  /** Makes the work that came from a backup a step to undo, which also marks the tab as unsaved. */
  offerRestoredWork(): void {
    if (!this.session.copy || !this.hasUnsavedWork) return;
    this.session.addUnsavedStep('Restore unsaved edits');
    const message = `Your unsaved edits to ${basename(this.path)} were restored from a backup. Undo drops them.`;
    void vscode.window.showInformationMessage(asPlainText(message));
  }

  /** Follows the corpus and labels.csv. A version that cannot be read leaves the last good one open. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.follow()).catch((error: unknown) => {
      this.failure = this.host.describe(error);
      this.messages.fire(this.readability());
    });
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      let savedRows = new Set<RowChange>();
      // Spliced while the file is checked for other people's changes, which it seldom has.
      const copy = this.session.copy;
      const draft = copy?.clashes.length === 0 ? copy.draft() : undefined;
      const spliced = draft && this.splice(draft);
      spliced?.catch(() => undefined);
      await this.disk.update(async (outside, write) => {
        if (outside) await this.takeIn(outside);
        const { clashes } = this.copy;
        if (clashes.length > 0) {
          throw new InputError(
            `Both sides changed ${clashes.length} of the cells. Choose a value for each in the map, then save.`,
          );
        }
        savedRows = new Set(this.session.rowChanges);
        if (spliced && copy === this.copy) await copy.save(async () => write(await spliced), draft);
        else await this.copy.save(async (latest) => write(await this.splice(latest)));
      });
      await this.session.labelSet.save(this.host.files);
      await this.handOverOrphanedEdits();
      this.session.rowChanges = this.session.rowChanges.filter((change) => !savedRows.has(change));
      // Rows are played, and known in a backup, by the keys that they were read with.
      if (
        this.copy.corpus.keyColumns.some(
          (column) => this.copy.draft().edits.get(this.copy.spelling(column))?.size,
        )
      )
        this.readAgain();
      this.failure = undefined;
      this.messages.fire(this.readability());
      await this.backup.update();
    });
  }

  saveAs(destination: vscode.Uri): Promise<void> {
    return this.inTurn(async () => {
      this.host.access.allowForNow(dirname(destination.fsPath));
      await createFiles().write(destination.fsPath, await this.splice(this.copy.draft()));
      const missing = await this.session.labelSet.saveBeside(this.host.files, destination.fsPath);
      if (missing.length > 0) void offerToAddLabels(this.host, destination.fsPath, missing);
      await this.handOverOrphanedEdits();
      await this.discardUnsavedWork();
    });
  }

  revert(): Promise<void> {
    return this.inTurn(async () => {
      await this.discardUnsavedWork();
      this.disk.forget();
      if (await this.disk.exists()) await this.follow();
    });
  }

  dispose(): void {
    this.watcher?.dispose();
    this.maps.dispose();
    this.messages.dispose();
    this.steps.dispose();
  }

  /** Also if the file has not changed. */
  private readAgain(): void {
    this.disk.expire();
    void this.refresh();
  }

  private async discardUnsavedWork(): Promise<void> {
    this.session.discardUnsavedWork();
    await this.backup.update();
  }

  private async handOverOrphanedEdits(): Promise<void> {
    if (this.session.lostEdits.length > 0) await showOrphanedEdits(this.session.lostEdits);
    this.session.orphanedEdits = [];
  }

  private readability(): ToWebview {
    return { type: 'unreadable', failure: this.failure ?? this.labelSetFailure };
  }

  private splice(draft: Draft): Promise<Uint8Array> {
    return this.host.run('open.spliceDraft', draft, { quick: true });
  }

  private async follow(): Promise<void> {
    const { session } = this;
    if (session.copy && (await this.currentReading(session.copy)) !== this.reading) this.disk.expire();
    const version = await this.disk.readIfChanged();
    if (version) return this.takeIn(version);
    const { definitions } = session.labelSet;
    await this.readLabelSet();
    if (session.copy && definitions !== session.labelSet.definitions) session.announce([]);
    this.failure = undefined;
    this.messages.fire(this.readability());
  }

  private async takeIn(version: DiskVersion): Promise<void> {
    const { session } = this;
    const previous = session.copy?.draft().table;
    const hadContours = session.copy?.corpus.hasContours;
    const { opened, audit } = await readCorpus(this.host, {
      corpus: { path: this.path, bytes: version.bytes },
      previous,
      rowChanges: session.rowChanges,
    });
    // Before the wait, so that decoding the file and sending it to the page are two short pauses.
    const copy = new WorkingCopy(opened.table, opened.clashes);
    await this.readLabelSet();

    const orphanedBefore = previous ? session.lostEdits.length : 0;
    session.follow(copy, opened);
    this.reading = opened.reading;
    this.failure = this.problems = undefined;
    version.accept();

    // A table that has just been given contours gets its first maps as a new one does.
    this.maps.follow(hadContours ? opened : { ...opened, movedRows: undefined });
    this.stateMessages().forEach((message) => this.messages.fire(message));
    this.backup.updateSoon();
    if (session.lostEdits.length > orphanedBefore)
      warnOfOrphanedEdits(basename(this.path), session.lostEdits);
    // The markers are gone from the map but still in the file, so there is something to save.
    if (opened.hadMarkers && version.isNew && !this.readOnly) session.addEmptyStep('Merge');

    const { problems, problemCount, twinKeys, fingerprint, mappableRows } = await audit;
    copy.twinKeys = twinKeys;
    this.problems = { type: 'problems', problems, problemCount };
    this.messages.fire(this.problems);
    if (!hadContours) void this.maps.makeAutomaticMaps(fingerprint, mappableRows);
  }

  private async currentReading({ corpus }: WorkingCopy): Promise<string> {
    return readingOf(await readConventions(this.host.files, this.path), corpus.table.columns);
  }

  private async readLabelSet(): Promise<void> {
    try {
      this.session.labelSet.follow(await readLabelFile(this.host.files, this.path));
      this.labelSetFailure = undefined;
    } catch (error) {
      this.labelSetFailure = this.host.describe(error);
    }
  }

  /** Reads and saves take turns, so that none of them sees half of another. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.turns.then(work);
    this.turns = result.catch(() => undefined);
    return result;
  }
}
