import { checkColumns } from '../../corpus/contours/checksum';
import type { Contours } from '../../corpus/contours/contours';
import { countEmptiedLabels } from '../../corpus/labels/missing';
import { contourColumnNames, durationColumnNames, type Corpus } from '../../corpus/table/corpus';
import { toCents } from './cents';

/** A column's distinct values, and for each row the index of its value. */
export interface PackedColumn {
  name: string;
  values: string[];
  codes: Uint32Array;
}

/** What the map needs of a corpus. Columns of number lists are most of a file, and are left out. */
export interface CorpusView {
  rowCount: number;
  columns: PackedColumn[];
  /** With the contours' checksums, which mean nothing to a reader. */
  listColumns: string[];
  /** Empty for a table that has no contours. */
  contourColumn: string;
  contours: Pick<Contours, 'unit' | 'referenceHz'> & { cents: Int16Array; offsets: Uint32Array };
  hasDurations: boolean;
  /** How many labels are `NA` in the file, and read as empty. */
  emptiedLabels: number;
}

const sampledRows = 50;

export function viewOf(corpus: Corpus): CorpusView {
  const { table } = corpus;
  const { unit, semitones, referenceHz } = contoursOrNone(corpus);
  const contourColumn = table.find(...contourColumnNames);
  const named = [...table.columns.keys()].filter((index) => table.columns[index] !== '');
  const isList = (column: number): boolean =>
    column === contourColumn || checkColumns.includes(table.columns[column]) || holdsLists(corpus, column);
  return {
    rowCount: corpus.rowCount,
    columns: named
      .filter((index) => !isList(index))
      .map((index) => pack(table.columns[index], table.column(index))),
    listColumns: named.filter(isList).map((index) => table.columns[index]),
    contourColumn: table.columns[contourColumn] ?? '',
    contours: { unit, referenceHz, cents: toCents(semitones.values), offsets: semitones.offsets },
    emptiedLabels: countEmptiedLabels(table),
    hasDurations: table.find(...durationColumnNames) >= 0,
  };
}

/** A table with no `f0` opens too, and each of its rows has an empty contour. */
export function contoursOrNone(corpus: Corpus): Contours {
  if (corpus.hasContours) return corpus.contours;
  const none = { values: new Float32Array(), offsets: new Uint32Array(corpus.rowCount + 1) };
  const referenceHz = new Float32Array(corpus.rowCount).fill(NaN);
  return { unit: 'hz', written: none, semitones: none, referenceHz, problems: [] };
}

function holdsLists({ table, rowCount }: Corpus, column: number): boolean {
  const cells = Array.from({ length: Math.min(rowCount, sampledRows) }, (_, row) => table.cell(row, column));
  const filled = cells.filter((cell) => cell !== '');
  return (
    filled.length > 0 &&
    filled.every((cell) => /^\s*(\[|c\()\s*(-?\d*\.\d|-?\d+[,.\s]|null|nan|\])/i.test(cell))
  );
}

function pack(name: string, cells: string[]): PackedColumn {
  const known = new Map<string, number>();
  const codes = new Uint32Array(cells.length);
  cells.forEach((cell, row) => {
    const code = known.get(cell) ?? known.size;
    if (code === known.size) known.set(cell, code);
    codes[row] = code;
  });
  return { name, values: [...known.keys()], codes };
}
