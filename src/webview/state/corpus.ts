import { batch, computed, type ReadonlySignal } from '@preact/signals';
import { group } from 'd3-array';
import { fromCents } from '../../analyses/open/cents';
import { unpack } from '../../base/wire';
import { applyLabelChanges } from '../../corpus/labels/changes';
import { takesNaAsLabel } from '../../corpus/labels/missing';
import type { CellEdit } from '../../corpus/table/edits';
import { foldName } from '../../formats/fold-name';
import type { ToWebview } from '../../protocol/messages';
import type { EditRequest } from '../../protocol/requests';
import { countsOf, labelsOfCells, withEditedCells, type ColumnLabels } from './column-labels';
import { withEditedContours } from './edited-contours';
import { report } from './notices';
import { current, field, ports, update } from './store';

export const corpus = field('corpus');
export const unreadable = field('unreadable');
export const contours = field('contours');
export const columnNames = field('columnNames');
export const definitions = field('definitions');
export const clashes = field('clashes');
export const audit = field('audit');
export const revision = field('revision');
export const rowCount = computed(() => corpus.value?.rowCount ?? 0);
export const generation = computed(() => corpus.value?.generation ?? 0);
export const hasContours = computed(() => Boolean(corpus.value?.contourColumn));

const columns = field('columns');
const blankColumn = computed(() => Array<string>(rowCount.value).fill(''));
const columnSignals = new Map<string, ReadonlySignal<readonly string[] | undefined>>();

/** One for each column, so that an edit disturbs only those who read that column. */
function columnSignal(name: string): ReadonlySignal<readonly string[] | undefined> {
  let cells = columnSignals.get(name);
  if (!cells) columnSignals.set(name, (cells = computed(() => columns.value.get(foldName(name)))));
  return cells;
}

/** With the unsaved edits. Empty strings if there is no such column. */
export function column(name: string): readonly string[] {
  return columnSignal(name).value ?? blankColumn.value;
}

export function hasColumn(name: string): boolean {
  return columnSignal(name).value !== undefined;
}

/** As `column`, with the empty string for each unlabelled row. */
export function labelsIn(name: string): readonly string[] {
  return columnLabels(name).labels;
}

/** Without the unlabelled. */
export function labelCountsIn(name: string): ReadonlyMap<string, number> {
  return countsOf(columnLabels(name));
}

function columnLabels(name: string): ColumnLabels {
  return labelsOfCells(column(name), takesNaAsLabel(definitions.value, name));
}

/** "a.wav" or "a.wav 1.5–2 s". */
export function rowName(row: number): string {
  const [file, start, end, channel] = ['file', 'start', 'end', 'channel'].map((name) => column(name)[row]);
  const name = /^\d+$/.test(channel) ? `${file} (channel ${channel})` : file;
  return start && end ? `${name} ${start}–${end} s` : name;
}

/** One step to undo. The page shows it at once, without waiting for the host. */
export function editCells(
  title: string,
  cells: readonly CellEdit[],
  more: Omit<EditRequest, 'title' | 'cells' | 'generation'> = {},
): void {
  const { corpus: open, definitions: before } = current();
  if (open && !open.readOnly) {
    batch(() => {
      showEdits(cells);
      if (more.labels?.length) update({ definitions: applyLabelChanges(before, more.labels) });
    });
  }
  // A label that was refused must stay reported, however fast the user goes on.
  ports
    .edit({ title, cells, generation: open?.generation, ...more })
    .catch((error: unknown) => report(error, 'edit'));
}

export function showCorpus({
  view,
  edits,
  fileName,
  readOnly,
  generation,
  movedRows,
  sideNames,
}: ToWebview & { type: 'corpus' }): void {
  const { columns: packed, ...rest } = unpack(view);
  // Of two columns with one name, the first is shown.
  const cells = packed
    .toReversed()
    .map(({ name, values, codes }) => [foldName(name), Array.from(codes, (code) => values[code])] as const);
  update({
    columns: new Map(cells),
    columnNames: [...new Set(packed.map(({ name }) => name))],
    contours: { values: fromCents(rest.contours.cents), offsets: rest.contours.offsets },
    corpus: { ...rest, fileName, readOnly, generation, movedRows, sideNames },
    revision: current().revision + 1,
  });
  showEdits(edits);
}

export function showEdits(edits: readonly CellEdit[]): void {
  const open = current().corpus;
  if (!open) return;
  const inRows = edits.filter(({ row }) => row >= 0);
  for (const [name, cellEdits] of group(inRows, (edit) => edit.column)) {
    if (name === open.contourColumn)
      update({ contours: withEditedContours(current().contours, open.contours, cellEdits) });
    else if (!open.listColumns.includes(name) && !editColumn(name, cellEdits)) continue;
    update({ revision: current().revision + 1 });
  }
}

/** False if the column held these values already, as it does when the host confirms an edit. */
function editColumn(name: string, edits: readonly CellEdit[]): boolean {
  const { columns, columnNames } = current();
  const existing = columns.get(foldName(name));
  const before = existing ?? blankColumn.peek();
  if (edits.every(({ row, value }) => before[row] === value)) return false;
  update({
    columns: new Map(columns).set(foldName(name), withEditedCells(before, edits)),
    columnNames: existing ? columnNames : [...columnNames, name],
  });
  return true;
}

/** Other people's rows and labels may have arrived while a job ran, and its row numbers would then mislead. */
export async function onSameRows<Result>(work: Promise<Result>): Promise<Result> {
  const askedAt = generation.peek();
  const result = await work;
  if (askedAt !== generation.peek()) throw new Error('The corpus changed on disk meanwhile. Try again.');
  return result;
}
