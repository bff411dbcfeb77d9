import { median } from 'd3-array';
import { isInputError } from '../../base/errors';
import type { Problem } from '../../base/problem';
import { problemAt } from '../../formats/csv/read';
import type { Table } from '../../formats/csv/table';
import { parseNumberList } from '../../formats/number-list';
import { scanPlainList } from '../../formats/plain-list';
import { raggedRow, type Ragged } from '../../numeric/ragged';
import { toSemitones } from './pitch-scale';

/** No voice is lower, so values below this mark a file as normalised. */
const lowestVoiceHz = 30;
/** A file with `f0_ref` is normalised, unless at least this many rows lie this near to it as Hz. */
const fewestRowsToTell = 10;
const nearOctaves = 0.25;

/** A row with no usable contour has an empty list. Gaps are NaN. */
export interface Contours {
  unit: 'hz' | 'normalised';
  /** The values as the file has them. */
  written: Ragged;
  /** Above the row's reference. */
  semitones: Ragged;
  /** For each row: `f0_ref` (or NaN) in a normalised file, the speaker's median in one in Hz. */
  referenceHz: Float32Array;
  problems: Problem[];
}

export function readContours(table: Table, column: number): Contours {
  const { lists: written, problems } = readListColumn(table, column);
  const referenceColumn = table.find('f0_ref');
  const statedHz = new Float32Array(table.rowCount).map((_, row) => table.number(row, referenceColumn));
  const unit = looksLikeHz(written.values) && fitsReferences(written, statedHz) ? 'hz' : 'normalised';
  const referenceHz = unit === 'hz' ? speakerMedians(written, table.column(table.find('speaker'))) : statedHz;

  const { values, offsets } = written;
  const semitones = new Float32Array(values.length);
  for (let row = 0; row < table.rowCount; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      if (unit === 'hz' && values[at] <= 0) values[at] = NaN;
      semitones[at] = toSemitones(values[at], unit, referenceHz[row]);
    }
  }
  return { unit, written, semitones: { values: semitones, offsets }, referenceHz, problems };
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

function looksLikeHz(values: Float32Array): boolean {
  let low = 0;
  let high = 0;
  // Most normalised files are told by their first few percent.
  for (let at = 0; at < values.length && 50 * low < values.length; at++) {
    const value = values[at];
    if (value >= lowestVoiceHz) high++;
    else if (value < lowestVoiceHz && value !== 0 && value !== -1) low++;
  }
  return high > 50 * low;
}

/** Normalised rows that are all high, such as one level tone, look like Hz but lie far from their `f0_ref`. */
function fitsReferences(written: Ragged, referenceHz: Float32Array): boolean {
  const ratios = referenceHz
    .map((reference, row) => (reference > 0 ? middleVoiced(written, row) / reference : NaN))
    .filter((ratio) => ratio > 0);
  if (ratios.length === 0) return true;
  return ratios.length >= fewestRowsToTell && Math.abs(Math.log2(median(ratios) ?? 1)) < nearOctaves;
}

function middleVoiced(lists: Ragged, row: number): number {
  const voiced = raggedRow(lists, row)
    .filter((value) => value > 0)
    .sort();
  return voiced[voiced.length >> 1] ?? NaN;
}

function speakerMedians(hertz: Ragged, speakers: string[]): Float32Array {
  const middles = new Map<string, number[]>();
  speakers.forEach((speaker, row) => {
    if (!middles.has(speaker)) middles.set(speaker, []);
    middles.get(speaker)?.push(middleVoiced(hertz, row));
  });
  const medians = new Map(Array.from(middles, ([speaker, values]) => [speaker, median(values)]));
  return Float32Array.from(speakers, (speaker) => medians.get(speaker) ?? NaN);
}
