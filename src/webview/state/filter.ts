import { computed } from '@preact/signals';
import { foldName } from '../../formats/fold-name';
import { numbersIn } from './column-kinds';
import { column, columnNames, labelsIn, rowCount } from './corpus';
import { field } from './store';

export const search = field('search');
export const filters = field('filters');

/** 1 for each row that passes the search and every filter; undefined if there are none. */
export const passes = computed(() => {
  const words = foldName(search.value).split(' ').filter(Boolean);
  if (words.length === 0 && filters.value.size === 0) return undefined;
  const passing = new Uint8Array(rowCount.value).fill(1);
  const keep = (test: (row: number) => boolean): void =>
    passing.forEach((on, row) => (passing[row] = Number(on && test(row))));
  for (const [name, filter] of filters.value) {
    if ('hidden' in filter) {
      const cells = labelsIn(name);
      keep((row) => !filter.hidden.has(cells[row]));
    } else {
      const numbers = numbersIn(column(name));
      keep((row) => numbers[row] >= filter.min && numbers[row] <= filter.max);
    }
  }
  for (const word of words) {
    const texts = columnNames.value.map((name) => folded(column(name)));
    keep((row) => texts.some((cells) => cells[row].includes(word)));
  }
  return passing;
});

export const passingRows = computed(() => {
  const passing = passes.value;
  return [...Array(rowCount.value).keys()].filter((row) => !passing || passing[row] === 1);
});

export function hiddenValues(name: string): ReadonlySet<string> {
  const filter = filters.value.get(name);
  return filter && 'hidden' in filter ? filter.hidden : new Set();
}

const foldedColumns = new WeakMap<readonly string[], string[]>();

function folded(cells: readonly string[]): string[] {
  const texts = foldedColumns.get(cells) ?? cells.map(foldName);
  foldedColumns.set(cells, texts);
  return texts;
}
