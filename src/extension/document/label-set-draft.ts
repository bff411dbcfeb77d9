import { isDeepStrictEqual } from 'node:util';
import type { Files } from '../../base/files';
import { applyLabelChanges, type LabelChange } from '../../corpus/labels/changes';
import { readLabelSet, saveLabelChanges, type LabelDefinition } from '../../corpus/labels/label-set';

/** labels.csv and the unsaved changes to it. They are saved with the corpus, so that a rename lands in both. */
export class LabelSetDraft {
  private onDisk: LabelDefinition[] = [];

  constructor(public changes: LabelChange[] = []) {}

  get definitions(): LabelDefinition[] {
    return applyLabelChanges(this.onDisk, this.changes);
  }

  apply(changes: readonly LabelChange[]): void {
    for (const change of changes) {
      const last = this.changes.at(-1);
      // An undone change is dropped, which also gives a removed label its old place back.
      const undoesLast = last && isDeepStrictEqual([last.from, last.to], [change.to, change.from]);
      this.changes = undoesLast ? this.changes.slice(0, -1) : [...this.changes, change];
    }
  }

  async read(files: Files, corpusPath: string): Promise<void> {
    this.onDisk = await readLabelSet(files, corpusPath);
  }

  async save(files: Files, corpusPath: string): Promise<void> {
    const written = this.changes;
    if (written.length === 0) return;
    await saveLabelChanges(files, corpusPath, written);
    await this.read(files, corpusPath);
    this.changes = this.changes.filter((change) => !written.includes(change));
  }
}
