import * as vscode from 'vscode';
import type { CellEdit } from '../../corpus/table/edits';
import { reversedLabelChanges, type LabelChange } from '../../corpus/labels/changes';
import type { Change, OpenClash } from '../../corpus/table/working-copy';
import type { ToWebview } from '../../protocol/messages';
import type { UnsavedWork } from './backup';
import type { CorpusDocument } from './corpus-document';
import type { LabelSetDraft } from './label-set-draft';

type UndoStep = Omit<vscode.CustomDocumentEditEvent, 'document'>;

/** Makes a document's edits, shows them in its views, and hands VS Code the steps that undo them. */
export class EditHistory {
  private readonly steps = new vscode.EventEmitter<UndoStep>();
  readonly onStep = this.steps.event;

  constructor(
    private readonly document: CorpusDocument,
    private readonly labelSet: LabelSetDraft,
    private readonly send: (message: ToWebview) => void,
  ) {}

  edit(title: string, cells: readonly CellEdit[], labels: LabelChange[]): void {
    const { copy } = this.document;
    const { clashes } = copy;
    const changes = this.apply(cells, labels);
    const settled = clashes.filter((clash) => !copy.clashes.includes(clash));
    if (changes.length + labels.length + settled.length > 0)
      this.addStep(title, { cells: changes, labels }, settled);
  }

  /** For work that is done already. The step also marks the tab as unsaved. */
  addStep(title: string, { cells, labels }: UnsavedWork, settled: OpenClash[] = []): void {
    const { document } = this;
    const { generation } = document;
    // Clashes name rows by number, so they are only reopened in the version that had them.
    const reopenable = (): OpenClash[] => (generation === document.generation ? settled : []);
    this.steps.fire({
      label: title,
      undo: () => {
        this.apply(document.copy.editsToUndo(cells), reversedLabelChanges(labels));
        document.copy.clashes = [...document.copy.clashes, ...reopenable()];
        this.send({ type: 'clashes', clashes: document.copy.clashes });
        return document.dropStaleBackup();
      },
      redo: () => {
        const edits = document.copy.editsToRedo(cells);
        this.apply(
          [...reopenable().map(({ row, column, ours }) => ({ row, column, value: ours })), ...edits],
          labels,
        );
        return document.dropStaleBackup();
      },
    });
  }

  /** Without a step to undo. */
  apply(cells: readonly CellEdit[], labels: readonly LabelChange[]): Change[] {
    const { copy, maps } = this.document;
    const clashCount = copy.clashes.length;
    const changes = copy.edit(cells);
    this.labelSet.apply(labels);
    if (labels.length > 0) this.send({ type: 'labelSet', definitions: this.labelSet.definitions });
    this.send({
      type: 'cells',
      edits: cells.map((edit) => ({ ...edit, column: copy.spelling(edit.column) })),
    });
    if (copy.clashes.length !== clashCount) this.send({ type: 'clashes', clashes: copy.clashes });
    maps.noteEdits(cells);
    return changes;
  }

  dispose(): void {
    this.steps.dispose();
  }
}
