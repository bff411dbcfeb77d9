import { computed, signal } from '@preact/signals';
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

/** Undefined until the agreement panel is first shown. */
export const chosenRaters = signal<readonly RaterChoice[] | undefined>(undefined);

/** The label column and the further opinions on it. */
export function likelyRaters(): RaterChoice[] {
  const stem = foldName(labelColumn.value).split('_')[0];
  const isOpinion = (name: string): boolean =>
    foldName(name).split('_')[0] === stem && !name.endsWith('_final');
  return categoryColumns.value.filter(isOpinion).map((name) => ({ name, column: name }));
}

export function addRater(rater: RaterChoice): void {
  chosenRaters.value = [...(chosenRaters.value ?? []).filter(({ name }) => name !== rater.name), rater];
}

export function removeRater(rater: RaterChoice): void {
  chosenRaters.value = chosenRaters.value?.filter((other) => other !== rater);
}

export async function addVersionAsRater(): Promise<void> {
  const version = await reviewHost.pickVersion(`Measure Agreement with ${labelColumn.value} In`);
  if (version)
    addRater({ name: `${labelColumn.value} in ${version.title}`, column: labelColumn.value, version });
}
