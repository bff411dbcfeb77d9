import { contourCheck, contourCheckColumn } from '../../corpus/contours/checksum';
import { applyEdits, type CellEdit } from '../../corpus/table/edits';
import { labelOf } from '../../corpus/labels/labels';
import { formatTable } from '../../formats/csv/write';
import { correctionsColumn } from '../../signal/pitch/corrections';
import { parseNumberList } from '../../formats/number-list';
import { parseDecimal } from '../../formats/numbers';
import { raggedRow } from '../../numeric/ragged';
import type { Previous } from './previous';
import type { Row } from './rows';

export interface Columns {
  hasStretches: boolean;
  /** The column for the text of a word, syllable or interval. */
  text?: string;
  joined: string[];
}

/** Since the run that made the previous corpus. */
export interface Changes {
  isMetaNew: boolean;
  isSamplingNew: boolean;
  /** The rows whose contour a person or another program wrote. */
  ownRows: ReadonlySet<number>;
}

export interface Written {
  bytes: Uint8Array;
  added: number;
  /** Earlier rows whose contour is now another. */
  updated: number;
  /** Earlier rows whose contour is the user's, and stays. */
  kept: number;
  /** Earlier rows that this run did not make again. */
  leftOver: number;
  /** Cells in which the joined table differs from the corpus, whose value stays. */
  differing: number;
}

/** A quarter of a semitone. New files shift a speaker's bounds, and so old tracks, by less than is worth a diff. */
const contourTolerance = 5;

export function writeNewCorpus(rows: readonly Row[], columns: Columns): Written {
  const names = columnNames(rows, columns);
  const table = rows.map((row) => cellsOf(row, columns)).map((cells) => names.map((name) => cells[name]));
  return {
    bytes: Buffer.from(formatTable(names, table)),
    added: rows.length,
    updated: 0,
    kept: 0,
    leftOver: 0,
    differing: 0,
  };
}

/**
 * Splices the rows into the previous corpus. No row is removed, and no cell of the user's is replaced. An empty
 * label is filled only from a table that is new, because it may have been cleared on purpose.
 */
export function updateCorpus(
  previous: Previous,
  rows: readonly Row[],
  columns: Columns,
  { isMetaNew, isSamplingNew, ownRows }: Changes,
): Written {
  const { table } = previous.corpus;
  const names = columnNames(rows, columns);
  const edits: CellEdit[] = [];
  const addRows = [];
  const counts = { updated: 0, kept: 0, differing: 0, leftOver: table.rowCount };
  let after = -1;
  for (const row of rows) {
    const cells = cellsOf(row, columns);
    const at = row.previousRow;
    if (at === undefined) {
      addRows.push({ after, values: Object.fromEntries(names.map((name) => [name, cells[name] ?? ''])) });
      continue;
    }
    after = at;
    if (table.data.overlongRows.has(at)) continue;
    counts.leftOver--;
    const set = (column: string): number => edits.push({ row: at, column, value: cells[column] ?? '' });

    if (ownRows.has(at)) {
      // Values that are just what extraction gives are nobody's own work.
      if (contourCheck(previous.cell(at, 'f0')) === cells[contourCheckColumn]) set(contourCheckColumn);
      else counts.kept++;
    } else if (previous.hasOwnContour(at) || !hasSameContour(previous, at, row)) {
      counts.updated++;
      Object.keys(row.measured)
        .filter((column) => names.includes(column))
        .forEach(set);
    }
    if (previous.cell(at, 'speaker').trim() !== row.speaker) set('speaker');
    if (columns.text) [columns.text, ...movedTimes(previous, at, row)].forEach(set);
    for (const column of columns.joined.filter((name) => name !== 'speaker' && name !== columns.text)) {
      const old = column === 'label' ? labelOf(previous.cell(at, column)) : previous.cell(at, column);
      if (!cells[column] || old === cells[column]) continue;
      const mayFill = column !== 'label' || isMetaNew || table.find(column) < 0;
      if (old === '' && mayFill) set(column);
      else counts.differing++;
    }
  }
  if (isSamplingNew) for (const edit of staleContours(previous, rows)) edits.push(edit);
  return { bytes: applyEdits(table, { cells: edits, addRows }), added: addRows.length, ...counts };
}

/** Contours that were sampled in the old way cannot share a map with the new ones. */
function staleContours(previous: Previous, rows: readonly Row[]): CellEdit[] {
  const remade = new Set(rows.map(({ previousRow }) => previousRow));
  return previous.presentRows
    .filter((row) => !remade.has(row) && !previous.corpus.table.data.overlongRows.has(row))
    .flatMap((row) =>
      ['f0', 'dur', 'intensity', contourCheckColumn].map((column) => ({ row, column, value: '' })),
    )
    .filter(({ row, column }) => previous.cell(row, column) !== '');
}

function columnNames(rows: readonly Row[], { hasStretches, text, joined }: Columns): string[] {
  const names = [
    'file',
    ...(hasStretches ? ['start', 'end'] : []),
    ...(text ? [text] : []),
    ...['info', 'label', 'speaker', ...joined, 'f0_ref', 'f0', 'dur'],
    ...(rows.some(({ measured }) => measured.intensity !== '') ? ['intensity'] : []),
    // There from the start, or the first correction would change every line.
    correctionsColumn,
    contourCheckColumn,
  ];
  return [...new Set(names)];
}

function cellsOf(
  { file, stretch, text, speaker, joined, measured }: Row,
  columns: Columns,
): Record<string, string | undefined> {
  return {
    info: text,
    ...joined,
    ...(stretch && { start: String(stretch.startSeconds), end: String(stretch.endSeconds) }),
    ...(columns.text && { [columns.text]: text }),
    file,
    speaker,
    ...measured,
  };
}

function movedTimes({ corpus }: Previous, at: number, { stretch }: Row): string[] {
  const old = corpus.stretch(at);
  return [
    ...(old?.startSeconds === stretch?.startSeconds ? [] : ['start']),
    ...(old?.endSeconds === stretch?.endSeconds ? [] : ['end']),
  ];
}

function hasSameContour(previous: Previous, at: number, row: Row): boolean {
  if (parseDecimal(previous.cell(at, 'f0_ref'), ';') !== Number(row.measured.f0_ref)) return false;
  if (previous.cell(at, 'f0') === '' || movedTimes(previous, at, row).length > 0) return false;
  const old = raggedRow(previous.corpus.contours.written, at);
  const fresh = parseNumberList(row.measured.f0);
  return (
    old.length === fresh.length &&
    fresh.every((value, point) => Math.abs(value - old[point]) <= contourTolerance)
  );
}
