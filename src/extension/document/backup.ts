import * as z from 'zod';
import type { Files } from '../../base/files';
import type { LabelChange } from '../../corpus/labels/changes';
import type { RowChange } from '../../corpus/table/row-changes';
import type { Change } from '../../corpus/table/working-copy';
import { parseJson } from '../../formats/json';

/** Kept by row key, not as a copy of the file, so that it also fits a file that changed while VS Code was closed. */
export interface UnsavedWork {
  cells: Change[];
  labels: LabelChange[];
  rows?: RowChange[];
}

export function isEmpty({ cells, labels, rows = [] }: UnsavedWork): boolean {
  const counts = ({ from, to, answers }: Change): boolean => from !== to || answers !== undefined;
  return !cells.some(counts) && labels.length + rows.length === 0;
}

const delayMs = 400;

const text = z.string();
const definition = z
  .object({ label: text, color: text, key: text, description: text, column: text })
  .optional();
const rowChange = z.object({
  key: text,
  isPresent: z.boolean(),
  cells: z.array(z.tuple([z.union([text, z.int()]), text])),
  after: text.optional(),
  isAnswer: z.boolean().optional(),
});
/** Version 1 has no `place`, `answers` or `rows`. */
const backupSchema = z.object({
  version: z.literal([1, 2]),
  cells: z.array(z.object({ key: text, column: text, from: text, to: text, answers: text.optional() })),
  labels: z.array(z.object({ from: definition, to: definition, place: z.number().optional() })),
  rows: z.array(rowChange).optional(),
});

export async function readBackup(files: Files, path: string): Promise<UnsavedWork | undefined> {
  return (await files.stat(path)) && parseJson(await files.read(path), path, backupSchema);
}

/** A file that follows a corpus's unsaved work. VS Code asks for one only in a pause, which a quick labeller never makes. */
export class Backup {
  private timer?: ReturnType<typeof setTimeout>;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: Files,
    readonly path: string,
    private readonly unsavedWork: () => UnsavedWork,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Later edits do not put it off. */
  updateSoon(): void {
    this.timer ??= setTimeout(() => void this.update().catch(this.onError), delayMs);
  }

  /** With nothing unsaved, there is no file. */
  update(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const written = this.writing.then(() => {
      const work = this.unsavedWork();
      return isEmpty(work)
        ? this.files.remove(this.path)
        : this.files.write(this.path, JSON.stringify({ version: 2, ...work }));
    });
    this.writing = written.catch(() => undefined);
    return written;
  }
}
