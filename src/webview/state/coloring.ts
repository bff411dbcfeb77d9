import { computed } from '@preact/signals';
import { quantile } from 'd3-array';
import { rgb } from 'd3-color';
import { interpolateViridis } from 'd3-scale-chromatic';
import { distinctColors, unlabelledColor } from '../../corpus/labels/colors';
import { countLabels } from '../../corpus/labels/labels';
import { byName } from '../../corpus/labels/styles';
import { clamp } from '../../numeric/scalar';
import { isContinuous, numbersIn } from './column-kinds';
import { labelsIn } from './corpus';
import { columnsSharingLabels, isSameColumn } from './label-columns';
import { rowsWith } from './label-set';
import { colorOfLabel, labels, styles, stylesOf } from './labels';
import { current, field, update } from './store';
import { labelColumn } from './targets';

export const colorColumn = field('colorColumn');
export const proposedGroups = field('proposedGroups');
export const marks = field('marks');
export const highlightedLabel = field('highlightedLabel');
const highlightedRows = field('highlightedRows');

/** If set, the map fades all other rows. */
export const highlighted = computed(() =>
  highlightedLabel.value === undefined ? highlightedRows.value : rowsWith(highlightedLabel.value),
);

export const isColoredByLabel = computed(
  () =>
    !proposedGroups.value && ['', labelColumn.value].some((name) => isSameColumn(name, colorColumn.value)),
);

export const coloringTitle = computed(() => (proposedGroups.value ? 'cluster' : colorColumn.value));

export interface Coloring {
  colorOf: (row: number) => string;
  /** What the colours stand for in each row, unless that is its label. */
  cells?: readonly string[];
  categories?: { label: string; color: string }[];
  scale?: { min: number; max: number; stops: string[] };
}

/** Viridis without its ends, which vanish on a dark and on a light ground. */
const scaleStops = Array.from({ length: 32 }, (_, step) =>
  rgb(interpolateViridis(0.15 + (0.77 * step) / 31)).formatHex(),
);

export const coloring = computed((): Coloring => {
  if (isColoredByLabel.value) {
    const cells = labels.value;
    return { colorOf: (row) => colorOfLabel(cells[row]) };
  }
  const cells = proposedGroups.value ?? labelsIn(colorColumn.value);
  if (isContinuous(cells)) return { ...byScale(numbersIn(cells)), cells };
  const categories = holdsOpinions.value ? stylesOf(colorColumn.value) : apartFromLabels(cells);
  const colors = new Map(categories.map(({ label, color }) => [label, color]));
  return { cells, categories, colorOf: (row) => colors.get(cells[row]) ?? unlabelledColor };
});

const holdsOpinions = computed(
  () => !proposedGroups.value && columnsSharingLabels(labelColumn.value).includes(colorColumn.value),
);

/** The empty string colours by the labels again. */
export function colorBy(name: string): void {
  update({ colorColumn: name, proposedGroups: undefined });
}

export function showGroups(names: readonly string[]): void {
  update({ proposedGroups: names });
}

export function highlight(rows: readonly number[] | undefined): void {
  update({ highlightedRows: rows });
}

export function setMarks(owner: string, colors: ReadonlyMap<number, string>): void {
  update({ marks: { ...current().marks, [owner]: colors } });
}

/** No speaker or cluster gets a colour that could be taken for a label's. */
function apartFromLabels(cells: readonly string[]): { label: string; color: string }[] {
  const values = [...countLabels(cells).keys()].sort(byName);
  const colors = distinctColors(
    values.length,
    styles.value.map(({ color }) => color),
  );
  return values.map((label, index) => ({ label, color: colors[index] }));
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
