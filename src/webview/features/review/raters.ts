import { computed, signal } from '@preact/signals';
import { raterColumns } from '../../../corpus/raters/sample-order';
import { foldName } from '../../../formats/fold-name';
import type { RaterChoice } from '../../../protocol/review';
import { isContinuous } from '../../state/column-kinds';
import { column, columnNames } from '../../state/corpus';
import { labelColumn } from '../../state/targets';
import { reviewHost } from './state';

const mostCategories = 100;

/** The columns that could hold labels or groups. */
export const categoryColumns = computed(() =>
  columnNames.value.filter((name) => {
    const isOurs = /^(file|start|end|.+_order)$/.test(foldName(name));
    return !isOurs && new Set(column(name)).size <= mostCategories && !isContinuous(column(name));
  }),
);

const chosen = signal<readonly RaterChoice[]>([]);
export const chosenRaters = computed(() => chosen.value);

/** The label column and the opinions on it that have a sample, unless the user has chosen others. */
export function chooseLikelyRaters(): void {
  if (chosen.value.length >= 2) return;
  chosen.value = raterColumns(columnNames.value, labelColumn.value).map((name) => ({ name, column: name }));
}

export function addRater(rater: RaterChoice): void {
  chosen.value = [...chosen.value.filter(({ name }) => name !== rater.name), rater];
}

export function removeRater(rater: RaterChoice): void {
  chosen.value = chosen.value.filter((other) => other !== rater);
}

export async function addVersionAsRater(): Promise<void> {
  const version = await reviewHost.pickVersion(`Measure Agreement with ${labelColumn.value} In`);
  if (version)
    addRater({ name: `${labelColumn.value} in ${version.title}`, column: labelColumn.value, version });
}
