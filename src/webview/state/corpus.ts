import { batch, computed, signal, type Signal } from '@preact/signals';
import { fromCents } from '../../analyses/open/cents';
import type { CorpusView } from '../../analyses/open/corpus-view';
import type { Problem } from '../../base/problem';
import { unpack } from '../../base/wire';
import type { CellEdit } from '../../corpus/table/edits';
import type { LabelChange } from '../../corpus/labels/changes';
import type { OpenClash } from '../../corpus/table/working-copy';
import { foldName } from '../../formats/fold-name';
import type { Ragged } from '../../numeric/ragged';
import type { Failure, ToWebview } from '../../protocol/messages';
import { editor } from '../host/connection';
import { withEditedContours } from './edited-contours';
import { attempt } from './notices';

export interface OpenCorpus extends Omit<CorpusView, 'columns'> {
  fileName: string;
  readOnly: boolean;
  /** Row numbers from another generation mean nothing. */
  generation: number;
  /** For each row of the generation before, its row now, or -1. */
  movedRows?: Int32Array;
}

export const corpus = signal<OpenCorpus | undefined>(undefined);
export const unusable = signal<Failure | undefined>(undefined);
export const rowCount = computed(() => corpus.value?.rowCount ?? 0);
export const generation = computed(() => corpus.value?.generation ?? 0);
/** In semitones, with NaN for gaps. */
export const contours = signal<Ragged>({ values: new Float32Array(), offsets: new Uint32Array(1) });
/** The columns of text and numbers, without those that hold lists. */
export const columnNames = signal<readonly string[]>([]);
export const clashes = signal<readonly OpenClash[]>([]);
/** As the file was when it was read. `problems` are the first of `problemCount`. */
export const audit = signal<{ problems: Problem[]; problemCount: number }>({ problems: [], problemCount: 0 });
/** Rises with every edit, undo and reload. */
export const revision = signal(0);

const columns = new Map<string, Signal<readonly string[] | undefined>>();
const blankColumn = computed(() => Array<string>(rowCount.value).fill(''));

function columnSignal(name: string): Signal<readonly string[] | undefined> {
  const key = foldName(name);
  const cells = columns.get(key) ?? signal(undefined);
  columns.set(key, cells);
  return cells;
}

/** With the unsaved edits. Empty strings if there is no such column. */
export function column(name: string): readonly string[] {
  return columnSignal(name).value ?? blankColumn.value;
}

export function hasColumn(name: string): boolean {
  return columnSignal(name).value !== undefined;
}

/** "a.wav" or "a.wav 1.5–2 s". */
export function rowName(row: number): string {
  const [file, start, end] = ['file', 'start', 'end'].map((name) => column(name)[row]);
  return start && end ? `${file} ${start}–${end} s` : file;
}

/** One step to undo. The page shows it at once, without waiting for the host. */
export function editCells(title: string, cells: CellEdit[], labels?: LabelChange[]): void {
  if (!corpus.peek()?.readOnly) showEdits(cells);
  attempt(() => editor.edit({ title, cells, labels, generation: generation.peek() }));
}

export function showCorpus({
  view,
  edits,
  fileName,
  readOnly,
  generation,
  movedRows,
}: ToWebview & { type: 'corpus' }): void {
  const { columns: packed, ...rest } = unpack(view);
  batch(() => {
    columns.forEach((cells) => (cells.value = undefined));
    // Of two columns with one name, the first is shown.
    for (const { name, values, codes } of packed.toReversed())
      columnSignal(name).value = Array.from(codes, (code) => values[code]);
    columnNames.value = [...new Set(packed.map(({ name }) => name))];
    contours.value = { values: fromCents(rest.contours.cents), offsets: rest.contours.offsets };
    corpus.value = { ...rest, fileName, readOnly, generation, movedRows };
    unusable.value = undefined;
    revision.value++;
    showEdits(edits);
  });
}

export function showEdits(edits: readonly CellEdit[]): void {
  const open = corpus.peek();
  if (!open) return;
  batch(() => {
    for (const [name, cellEdits] of Map.groupBy(
      edits.filter(({ row }) => row >= 0),
      (edit) => edit.column,
    )) {
      if (name === open.contourColumn)
        contours.value = withEditedContours(contours.peek(), open.contours, cellEdits);
      else if (!open.listColumns.includes(name) && !editColumn(name, cellEdits)) continue;
      revision.value++;
    }
  });
}

/** False if the column held these values already, as it does when the host confirms an edit. */
function editColumn(name: string, edits: readonly CellEdit[]): boolean {
  const cells = columnSignal(name);
  const before = cells.peek() ?? blankColumn.peek();
  if (edits.every(({ row, value }) => before[row] === value)) return false;
  if (!cells.peek()) columnNames.value = [...columnNames.peek(), name];
  const after = before.slice();
  for (const { row, value } of edits) after[row] = value;
  cells.value = after;
  return true;
}

/** Other people's rows and labels may have arrived while a job ran, and its row numbers would then mislead. */
export async function onSameRows<Result>(work: Promise<Result>): Promise<Result> {
  const askedAt = generation.peek();
  const result = await work;
  if (askedAt !== generation.peek()) throw new Error('The corpus changed on disk meanwhile. Try again.');
  return result;
}
