import { median } from 'd3-array';
import { isInputError } from '../../base/errors';
import type { Problem } from '../../base/problem';
import { problemAt } from '../../formats/csv/read';
import type { Table } from '../../formats/csv/table';
import { parseNumberList } from '../../formats/number-list';
import { scanPlainList } from '../../formats/plain-list';
import { raggedRow, type Ragged } from '../../numeric/ragged';
import { guessUnit } from './guess-unit';
import {
  isAbsolute,
  isGapCode,
  isPossible,
  semitonesAbove,
  valuesPerSemitone,
  possibleValues,
  unitNames,
  valueInHertz,
  type ContourUnit,
  type PitchUnit,
} from './pitch-scale';

/** A row with no usable contour has an empty list. Gaps are NaN. */
export interface Contours {
  unit: ContourUnit;
  /** The values as the file has them. */
  written: Ragged;
  /** Above the row's reference. Unless `givesSemitones(unit)`, only their shape is true. */
  semitones: Ragged;
  /** For each row: the speaker's median in a file in Hz or ERB, and otherwise `f0_ref` or NaN. */
  referenceHz: Float32Array;
  problems: Problem[];
}

export function readContours(table: Table, column: number, storedUnit?: PitchUnit): Contours {
  const { lists: written, problems } = readListColumn(table, column);
  const statedHz = readReferences(table);
  const unit = storedUnit ?? guessUnit(written, statedHz);
  for (const [row, value] of clearImpossible(written, unit)) {
    const message = `The ${table.columns[column]} cell holds ${Number(value.toPrecision(7))}, which is no pitch in ${unitNames[unit]}. It is read as a gap.`;
    problems.push(problemAt(table, row, 'impossible-pitch', message));
  }
  const referenceHz = isAbsolute(unit)
    ? speakerMedians(written, table.column(table.find('speaker'))).map((value) => valueInHertz(value, unit))
    : statedHz;

  const { values, offsets } = written;
  const semitones = isAbsolute(unit)
    ? semitonesOfAbsolute(written, unit, referenceHz)
    : divided(values, valuesPerSemitone[unit]);
  return { unit, written, semitones: { values: semitones, offsets }, referenceHz, problems };
}

/** A speaker's rows share one, which is parsed once. */
function readReferences(table: Table): Float32Array {
  const column = table.find('f0_ref');
  const known = new Map<string, number>();
  const references = new Float32Array(table.rowCount).fill(NaN);
  for (let row = 0; row < table.rowCount && column >= 0; row++) {
    const cell = table.cell(row, column);
    references[row] = known.get(cell) ?? table.number(row, column);
    known.set(cell, references[row]);
  }
  return references;
}

function semitonesOfAbsolute(
  { values, offsets }: Ragged,
  unit: 'hz' | 'erb',
  referenceHz: Float32Array,
): Float32Array {
  const semitones = new Float32Array(values.length);
  for (let row = 0; row < referenceHz.length; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      semitones[at] = semitonesAbove(valueInHertz(values[at], unit), referenceHz[row]);
  }
  return semitones;
}

/** A plain loop is several times as fast as `map`, which counts when a large corpus opens. */
function divided(values: Float32Array, divisor: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) result[at] = values[at] / divisor;
  return result;
}

/** Makes gaps of the values that are no pitch. Returns, by row, one such value that is no known code for a gap. */
function clearImpossible({ values, offsets }: Ragged, unit: ContourUnit): Map<number, number> {
  const [lowest, highest] = possibleValues[unit];
  const strange = new Map<number, number>();
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const value = values[at];
      if (isPossible(value, lowest, highest) || Number.isNaN(value)) continue;
      if (!isGapCode(value, unit)) strange.set(row, value);
      values[at] = NaN;
    }
  }
  return strange;
}

/** A cell that cannot be read gives an empty list and a problem. */
export function readListColumn(table: Table, column: number): { lists: Ragged; problems: Problem[] } {
  const problems: Problem[] = [];
  const offsets = new Uint32Array(table.rowCount + 1);
  const values = new Float32Array(mostValues(table, column));
  for (let row = 0; row < table.rowCount; row++) {
    const span = table.span(row, column);
    const offset = (offsets[row + 1] = offsets[row]);
    if (!span || table.data.overlongRows.has(row)) continue;
    try {
      const count = scanPlainList(table.data.text, span, values, offset);
      offsets[row + 1] +=
        count >= 0 ? count : copyList(parseNumberList(table.cell(row, column)), values, offset);
    } catch (error) {
      if (!isInputError(error)) throw error;
      problems.push(problemAt(table, row, 'bad-list', `The ${table.columns[column]} cell ${error.message}`));
    }
  }
  return { lists: { values: values.slice(0, offsets[table.rowCount]), offsets }, problems };
}

/** Each value takes a character and a separator at least. Room that is never written costs no memory. */
function mostValues(table: Table, column: number): number {
  let count = 0;
  for (let row = 0; row < table.rowCount; row++) {
    const span = table.span(row, column);
    if (span) count += (span.end - span.start + 1) >> 1;
  }
  return count;
}

/** A value too large for 32 bits becomes a gap. */
function copyList(list: number[], values: Float32Array, offset: number): number {
  list.forEach(
    (value, index) => (values[offset + index] = Number.isFinite(Math.fround(value)) ? value : NaN),
  );
  return list.length;
}

/** The rows with at least one value, which are those that a map or a model can use. */
export function rowsWithContour({ semitones }: Contours): Uint32Array {
  const { values, offsets } = semitones;
  const rows = new Uint32Array(offsets.length - 1);
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    let at = offsets[row];
    while (at < offsets[row + 1] && Number.isNaN(values[at])) at++;
    if (at < offsets[row + 1]) rows[count++] = row;
  }
  return rows.slice(0, count);
}

/** Gaps are NaN by now, and sort last. */
function middleVoiced(lists: Ragged, row: number): number {
  const sorted = raggedRow(lists, row).slice().sort();
  let count = sorted.length;
  while (count > 0 && Number.isNaN(sorted[count - 1])) count--;
  return sorted[count >> 1] ?? NaN;
}

function speakerMedians(lists: Ragged, speakers: string[]): Float32Array {
  const middles = new Map<string, number[]>();
  speakers.forEach((speaker, row) => {
    if (!middles.has(speaker)) middles.set(speaker, []);
    middles.get(speaker)?.push(middleVoiced(lists, row));
  });
  const medians = new Map(Array.from(middles, ([speaker, values]) => [speaker, median(values)]));
  return Float32Array.from(speakers, (speaker) => medians.get(speaker) ?? NaN);
}
