import { basename } from 'node:path';
import type { OpenedCorpus } from '../../analyses/open/open-corpus';
import { InputError } from '../../base/errors';
import { LabelSetDraft, type LabelStep } from '../../corpus/labels/draft';
import { editsIn } from '../../corpus/table/draft';
import { assertEditable, type CellEdit } from '../../corpus/table/edits';
import { oppositeOf, withRowChanges, type RowChange } from '../../corpus/table/row-changes';
import { WorkingCopy, type Change, type TableStep } from '../../corpus/table/working-copy';
import type { EditedMessage, ToWebview } from '../../protocol/messages';
import type { EditRequest } from '../../protocol/requests';
import type { UnsavedWork } from './backup';

export type Direction = 'undo' | 'redo';

/** What the workbench keeps on its stack. Each gives false if the step is fenced off, and was left as it is. */
export interface UndoStep extends Record<Direction, () => boolean> {
  title: string;
}

interface Listeners {
  /** After any change of the cells, the clashes or the label set. */
  onEdited: (message: EditedMessage) => void;
  onStep: (step: UndoStep) => void;
  /** The corpus must be read again, with `rowChanges`. */
  onRowsChanged: () => void;
}

interface Step {
  title: string;
  table: TableStep;
  labels?: LabelStep;
  rows?: RowChange[];
  madeOn?: 'row' | 'selection';
}

/** The unsaved work on a corpus and its label set, and the steps that undo it. It knows neither disk nor editor. */
export class EditSession {
  readonly labelSet: LabelSetDraft;
  /** Rises each time the file is read. */
  generation = 0;
  /** Unsaved changes that fit no row of the file as it now is. */
  orphanedEdits: Change[];
  /** Rows that were removed or restored since the last save. */
  rowChanges: RowChange[];
  private loaded?: { copy: WorkingCopy } & Pick<OpenedCorpus, 'view' | 'movedRows' | 'sideNames'>;
  private stepCount = 0;
  /** The steps up to this one are not to be undone or redone. */
  private fence = 0;
  /** The numbers of the steps, as they lie on the workbench's two stacks. */
  private readonly stacks: Record<Direction, number[]> = { undo: [], redo: [] };

  constructor(
    private readonly file: { path: string; readOnly: boolean },
    private readonly listeners: Listeners,
    restored?: UnsavedWork,
  ) {
    this.orphanedEdits = restored?.cells ?? [];
    this.rowChanges = restored?.rows ?? [];
    this.labelSet = new LabelSetDraft(file.path, restored?.labels);
  }

  /** Undefined until the corpus has been read. */
  get copy(): WorkingCopy | undefined {
    return this.loaded?.copy;
  }

  /** The orphaned edits but for those of rows that the user removed, which wait only for an undo. */
  get lostEdits(): Change[] {
    const removed = new Set(this.rowChanges.flatMap(({ key, isPresent }) => (isPresent ? [] : key)));
    return this.orphanedEdits.filter(({ key, from, to }) => from !== to && !removed.has(key));
  }

  /** Goes over to a version that has just been read, and carries the unsaved edits along. */
  follow(copy: WorkingCopy, { view, movedRows, twinKeys, sideNames, lapsedRowKeys }: OpenedCorpus): void {
    const lapsed = new Set(lapsedRowKeys);
    this.rowChanges = this.rowChanges.filter(({ key }) => !lapsed.has(key));
    copy.twinKeys = twinKeys;
    if (this.loaded && movedRows) copy.learnRowsFrom(this.loaded.copy, movedRows);
    this.orphanedEdits = copy.carryOver(this.unsavedWork().cells);
    this.loaded = { copy, view, movedRows, sideNames };
    this.generation++;
  }

  /** All that a page needs to show the corpus as it now is. */
  stateMessages(): ToWebview[] {
    if (!this.loaded) return [];
    const { copy, view, movedRows, sideNames } = this.loaded;
    return [
      {
        type: 'corpus',
        fileName: basename(this.file.path),
        readOnly: this.file.readOnly,
        generation: this.generation,
        view,
        edits: editsIn(copy.draft().edits),
        movedRows,
        definitions: this.labelSet.definitions,
        clashes: copy.clashes,
        sideNames,
      },
    ];
  }

  /** Makes one step to undo, whole or not at all. */
  edit(request: EditRequest): void {
    const { title, cells, labels = [], generation, madeOn, isAnswer, renamed } = request;
    if (this.file.readOnly) throw new InputError('This version of the file is read-only.');
    const edits = this.renumbered(cells, generation);
    const labelStep = this.labelSet.plan(labels);
    const rows = this.planRows(request);
    const table = this.openCopy.step(edits, { isAnswer, renamed });
    this.changeRows(rows);
    if (labelStep) this.labelSet.redo(labelStep);
    this.announce(edits);
    if (labelStep || table.changes.length + table.clashes.length + rows.length > 0)
      this.addStep({ title, table, labels: labelStep, rows, madeOn });
  }

  /** Makes one step of all unsaved work, such as came from a backup. */
  addUnsavedStep(title: string): void {
    const table = { changes: this.unsavedWork().cells, clashes: [] };
    this.addStep({ title, table, labels: this.labelSet.unsavedStep(), rows: this.rowChanges });
  }

  /** A step that changes nothing, and only marks the tab as unsaved. */
  addEmptyStep(title: string): void {
    this.addStep({ title, table: { changes: [], clashes: [] } });
  }

  /** While a dialog or the blind page hides the map, only steps made since can be undone. */
  setFence(isUp: boolean): void {
    this.fence = isUp ? this.stepCount : 0;
  }

  isFenced(direction: Direction): boolean {
    return (this.stacks[direction].at(-1) ?? Infinity) <= this.fence;
  }

  unsavedWork(): UnsavedWork {
    return {
      cells: [...this.orphanedEdits, ...(this.copy?.unsavedChanges() ?? [])],
      labels: this.labelSet.changes,
      rows: this.rowChanges,
    };
  }

  discardUnsavedWork(): void {
    this.orphanedEdits = [];
    this.rowChanges = [];
    this.labelSet.discardChanges();
    if (this.copy) this.announce(this.copy.discardEdits());
  }

  /** Tells the pages of these cells, and of the label set and the clashes as they now are. */
  announce(edits: readonly CellEdit[], undone?: EditedMessage['undone']): void {
    const copy = this.openCopy;
    this.listeners.onEdited({
      type: 'edited',
      edits: edits.map((edit) => ({ ...edit, column: copy.spelling(edit.column) })),
      definitions: this.labelSet.definitions,
      clashes: copy.clashes,
      undone,
    });
  }

  private get openCopy(): WorkingCopy {
    if (!this.copy) throw new InputError('The corpus is still opening.');
    return this.copy;
  }

  private planRows({ removeRows = [], restoreRows = [], generation, isAnswer }: EditRequest): RowChange[] {
    const copy = this.openCopy;
    for (const [, value] of restoreRows.flatMap(({ cells }) => cells))
      assertEditable(copy.corpus.table, { row: -1, value });
    const removed = this.renumbered(
      removeRows.map((row) => ({ row })),
      generation,
    );
    return [...restoreRows, ...removed.map(({ row }) => ({ ...copy.removalOf(row), isAnswer }))];
  }

  private changeRows(changes: readonly RowChange[]): void {
    if (changes.length === 0) return;
    this.rowChanges = withRowChanges(this.rowChanges, changes);
    this.listeners.onRowsChanged();
  }

  private addStep({ title, table, labels, rows: rowChanges = [], madeOn }: Step): void {
    const number = ++this.stepCount;
    this.stacks.undo.push(number);
    this.stacks.redo = [];
    let last: Direction = 'redo';
    const take = (direction: Direction) => (): boolean => {
      if (direction === last) return true;
      if (number <= this.fence) return false;
      this.stacks[direction].pop();
      this.stacks[last].push(number);
      last = direction;
      if (labels) this.labelSet[direction](labels);
      if (direction === 'undo') this.orphanedEdits = withoutChanges(this.orphanedEdits, table.changes);
      const edits = this.openCopy[direction](table);
      this.changeRows(direction === 'redo' ? rowChanges : rowChanges.map(oppositeOf));
      const rows = [...new Set([...edits.map(({ row }) => row), ...this.openCopy.rowsOf(table.clashes)])];
      this.announce(edits, {
        direction,
        title,
        rows: rows.filter((row) => row >= 0),
        column: (table.changes.at(0) ?? table.clashes.at(0))?.column,
        passedOver: Math.max(0, table.changes.length - edits.length),
        madeOn,
      });
      return true;
    };
    this.listeners.onStep({ title, undo: take('undo'), redo: take('redo') });
  }

  /** An edit can be on its way from the page while the file is read again. */
  private renumbered<Place extends { row: number }>(
    cells: readonly Place[],
    generation = this.generation,
  ): readonly Place[] {
    if (generation === this.generation) return cells;
    const moved = generation === this.generation - 1 ? this.loaded?.movedRows : undefined;
    if (!moved || cells.some(({ row }) => moved[row] < 0)) {
      throw new InputError(
        'The file changed on disk just then, so that edit was not made. Please make it again.',
      );
    }
    return cells.map((edit) => ({ ...edit, row: moved[edit.row] }));
  }
}

/** An edit that waits for its row to return can be undone meanwhile. */
function withoutChanges(waiting: Change[], undone: readonly Change[]): Change[] {
  if (waiting.length === 0) return waiting;
  const byCell = new Map(undone.map((change) => [`${change.key}\0${change.column}`, change]));
  return waiting.flatMap((edit) => {
    const change = byCell.get(`${edit.key}\0${edit.column}`);
    if (change?.to !== edit.to) return edit;
    return change.from === edit.from ? [] : { ...edit, to: change.from };
  });
}
