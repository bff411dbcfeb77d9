import { computed, signal } from '@preact/signals';
import { quantile } from 'd3-array';
import { rgb } from 'd3-color';
import { interpolateViridis } from 'd3-scale-chromatic';
import { labelStyles, unlabelledColor } from '../../corpus/labels/styles';
import { clamp } from '../../numeric/scalar';
import { isContinuous, numbersIn } from './column-kinds';
import { column } from './corpus';
import { colorOfLabel, definitions, labels } from './labels';

/** A column to colour the map by, or empty for the labels. */
export const colorColumn = signal('');
/** A name for each row, to colour the map by in place of any column. */
export const proposedGroups = signal<readonly string[] | undefined>(undefined);
/** A colour to draw around a row, such as its label's before a change. By the feature that asks for it. */
export const marks = signal<Readonly<Record<string, ReadonlyMap<number, string>>>>({});
/** If set, the map fades all other rows. */
export const highlighted = signal<readonly number[] | undefined>(undefined);

export interface Coloring {
  colorOf: (row: number) => string;
  categories?: { label: string; color: string }[];
  scale?: { min: number; max: number; stops: string[] };
}

/** Viridis without its ends, which vanish on a dark and on a light ground. */
const scaleStops = Array.from({ length: 32 }, (_, step) =>
  rgb(interpolateViridis(0.15 + (0.77 * step) / 31)).formatHex(),
);

export const coloring = computed((): Coloring => {
  if (colorColumn.value === '' && !proposedGroups.value) {
    const cells = labels.value;
    return { colorOf: (row) => colorOfLabel(cells[row]) };
  }
  const cells = proposedGroups.value ?? column(colorColumn.value);
  if (isContinuous(cells)) return byScale(numbersIn(cells));
  const categories = labelStyles(definitions.value, colorColumn.value, cells);
  const colors = new Map(categories.map(({ label, color }) => [label, color]));
  return { categories, colorOf: (row) => colors.get(cells[row]) ?? unlabelledColor };
});

export function setMarks(owner: string, colors: ReadonlyMap<number, string>): void {
  marks.value = { ...marks.peek(), [owner]: colors };
}

function byScale(numbers: Float64Array): Coloring {
  const [min = 0, max = 1] = [0.02, 0.98].map((share) => quantile(numbers, share));
  const stepOf = (value: number): number =>
    Math.round((scaleStops.length - 1) * clamp((value - min) / (max - min || 1), 0, 1));
  return {
    scale: { min, max, stops: scaleStops },
    colorOf: (row) => scaleStops[stepOf(numbers[row])] ?? unlabelledColor,
  };
}
