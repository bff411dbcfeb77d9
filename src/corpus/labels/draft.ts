import type { Files } from '../../base/files';
import {
  indexIn,
  repeatableChanges,
  reversedLabelChanges,
  settledChanges,
  type LabelChange,
} from './changes';
import type { LabelDefinition } from './definition';
import { labelSetPath, parseLabelSet, readLabelFile, spliceLabelChanges } from './label-set';

/** The bytes of labels.csv, or undefined where there is no such file. */
type Content = Uint8Array | undefined;

/** One change of the label set, with the file before and after it, so that undoing gives back the very bytes. */
export interface LabelStep {
  changes: LabelChange[];
  before: Content;
  after: Content;
}

/** labels.csv and the unsaved changes to it. They are saved with the corpus, so that a rename lands in both. */
export class LabelSetDraft {
  definitions: LabelDefinition[] = [];
  private readonly path: string;
  private onDisk: Content;
  private content: Content;
  /** What leads from `onDisk` to `content`, to be made again if the file changes. */
  private unsaved: { changes: LabelChange[]; step?: LabelStep }[];
  private isRead = false;
  private isSaving = false;
  private unreadable?: Error;

  constructor(
    private readonly corpusPath: string,
    restored: LabelChange[] = [],
  ) {
    this.path = labelSetPath(corpusPath);
    this.unsaved = restored.length > 0 ? [{ changes: restored }] : [];
  }

  get changes(): LabelChange[] {
    return this.unsaved.flatMap(({ changes }) => changes);
  }

  /** Takes in the file as it is on disk. One that cannot be read leaves the labels as they were. */
  follow(onDisk: Content): void {
    try {
      if (!this.isRead || !isSame(onDisk, this.onDisk)) this.show(this.withChanges(onDisk), onDisk);
      this.isRead = true;
      this.unreadable = undefined;
    } catch (error) {
      throw (this.unreadable = error as Error);
    }
  }

  /** Changes nothing, so that an edit can be refused whole. `redo` makes the step. */
  plan(asked: readonly LabelChange[]): LabelStep | undefined {
    if (asked.length === 0) return undefined;
    if (this.unreadable) throw this.unreadable;
    const changes = settledChanges(this.definitions, asked);
    const after = spliceLabelChanges(this.content, this.path, changes);
    return isSame(after, this.content) ? undefined : { changes, before: this.content, after };
  }

  /** All unsaved changes as one step, which has been made. */
  unsavedStep(): LabelStep | undefined {
    if (this.unsaved.length === 0) return undefined;
    const step = { changes: this.changes, before: this.onDisk, after: this.content };
    this.unsaved = [{ changes: step.changes, step }];
    return step;
  }

  redo(step: LabelStep): void {
    this.make(step, step);
  }

  undo(step: LabelStep): void {
    this.make(step, { changes: reversedLabelChanges(step.changes), before: step.after, after: step.before });
  }

  discardChanges(): void {
    this.unsaved = [];
    this.show(this.onDisk, this.onDisk);
  }

  /** Changes made while it is under way stay unsaved. */
  async save(files: Files): Promise<void> {
    if (this.unsaved.length === 0) return;
    await files.update(this.path, async (onDisk, write) => {
      this.follow(onDisk);
      const [content, savedCount] = [this.content, this.unsaved.length];
      if (savedCount === 0) return;
      this.isSaving = true;
      await (content ? write(content) : files.remove(this.path)).finally(() => (this.isSaving = false));
      this.unsaved.splice(0, savedCount);
      this.show(this.content, content);
    });
  }

  /**
   * For a copy of the corpus. A labels.csv that is there already belongs to other corpora too, and stays as it
   * is: the result is the labels that it lacks.
   */
  async saveBeside(files: Files, corpusPath: string): Promise<LabelDefinition[]> {
    const [path, existing] = [labelSetPath(corpusPath), await readLabelFile(files, corpusPath)];
    const isShared = existing !== undefined || path === this.path;
    if (!isShared && this.content) await files.write(path, this.content);
    if (!isShared) return [];
    const listed = parseLabelSet(existing, path);
    return this.definitions.filter((definition) => indexIn(listed, definition) < 0);
  }

  private make(step: LabelStep, { changes, before, after }: LabelStep): void {
    const isUntouched = isSame(this.content, before);
    // A step and its undoing cancel out, and so leave no trace, even in a file that someone has changed since.
    if (this.unsaved.at(-1)?.step === step && !this.isSaving) {
      this.unsaved.pop();
      return this.show(isUntouched ? after : this.withChanges(this.onDisk), this.onDisk);
    }
    const made = isUntouched ? changes : repeatableChanges(this.definitions, changes);
    if (made.length === 0) return;
    const content = isUntouched ? after : spliceLabelChanges(this.content, this.path, made);
    this.unsaved.push({ changes: made, step });
    this.show(content, this.onDisk);
  }

  private withChanges(content: Content): Content {
    return this.unsaved.length > 0 ? spliceLabelChanges(content, this.path, this.changes) : content;
  }

  private show(content: Content, onDisk: Content): void {
    this.definitions = parseLabelSet(content, this.path);
    [this.content, this.onDisk] = [content, onDisk];
    if (isSame(content, onDisk) && !this.isSaving) this.unsaved = [];
  }
}

function isSame(a: Content, b: Content): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b;
}
