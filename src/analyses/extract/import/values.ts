// From the numbers in a table to the contours of a corpus: their unit, their gaps and their spacing.
import { counted } from '../../../base/display-text';
import type { Given } from '../../../base/options';
import { guessUnit } from '../../../corpus/contours/guess-unit';
import {
  isGapCode,
  isPossible,
  possibleValues,
  unitNames,
  unitsPerSemitone,
  type ContourUnit,
} from '../../../corpus/contours/pitch-scale';
import type { Table } from '../../../formats/csv/table';
import { raggedFrom } from '../../../numeric/ragged';
import type { Layout } from './contour';
import type { importOptions } from './options';
import { wordsOf } from './series';
import { evenlySpaced } from './spacing';

const semitonesIn = { semitones: 1, octaves: 12 };
const unitWords: [ContourUnit, RegExp][] = [
  ['z', /\b(z|zscore)\b/],
  ['semitones', /\b(st|semitones?)\b/],
  ['erb', /\berb\b/],
];

export function contourValues(
  table: Table,
  layout: Layout,
  { unit: given, scale }: Pick<Given<typeof importOptions>, 'unit' | 'scale'>,
): { lists: number[][]; unit: ContourUnit; notes: string[] } {
  const unit = scale ? 'semitones' : (given ?? plainUnit(table, layout));
  const [toUnit, toCorpus] = scale ? [semitonesIn[scale], unitsPerSemitone] : [1, 1];
  const strange: { row: number; value: number }[] = [];
  const spaced = layout.contours.map((contour) => {
    const values = contour.values.map((value, point) => {
      if (isPossible(value * toUnit, ...possibleValues[unit])) return value * toUnit * toCorpus;
      if (!Number.isNaN(value) && !isGapCode(value, unit))
        strange.push({ row: contour.rows[point] ?? contour.rows[0], value });
      return NaN;
    });
    return evenlySpaced({ ...contour, values }, layout.absentIsGap);
  });

  const notes = [];
  if (strange.length > 0) {
    const [{ row, value }] = strange;
    notes.push(
      `Left out, as no pitch in ${scale ?? unitNames[unit]}: ${counted(strange.length, 'value')}, such as ${value} on line ${table.line(row)}.`,
    );
  }
  const uneven = spaced.filter(({ isInterpolated }) => isInterpolated).length;
  if (uneven > 0)
    notes.push(`Interpolated at even steps, because the points were not: ${counted(uneven, 'contour')}.`);
  const lists = spaced.map(({ values }) => values.map((value) => Number(value.toPrecision(15))));
  return { lists, unit: scale ? 'normalised' : unit, notes };
}

/** Names outlive conversions, so "Hz" in one counts only if the values do not gainsay it. */
function plainUnit(table: Table, { contours, pitchName }: Layout): ContourUnit {
  const words = wordsOf(pitchName).join(' ');
  const named = unitWords.find(([, pattern]) => pattern.test(words))?.[0];
  if (named) return named;
  const reference = table.find('f0_ref');
  const lists = raggedFrom(contours.map(({ values }) => values));
  const guessed = guessUnit(
    lists,
    Float32Array.from(contours, ({ rows }) => table.number(rows[0], reference)),
  );
  const high = lists.values.filter((value) => isPossible(value, ...possibleValues.hz)).length;
  return guessed === 'unknown' && /\b(hz|hertz)\b/.test(words) && high > lists.values.length / 2
    ? 'hz'
    : guessed;
}
