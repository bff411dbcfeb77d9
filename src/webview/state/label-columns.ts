import { computed } from '@preact/signals';
import { labelColumns, labelSetOwner } from '../../corpus/labels/columns';
import { defaultLabelColumn } from '../../corpus/labels/labels';
import { orderColumnOf, sampledOpinions } from '../../corpus/raters/sample-order';
import { isContourPart } from '../../corpus/table/column-roles';
import { foldName } from '../../formats/fold-name';
import { isContinuous } from './column-kinds';
import { column, columnNames, corpus, definitions, labelsIn } from './corpus';
import { preference } from './preferences';

export const noteColumn = 'note';
const unsureStem = 'unsure';

/** Set through `turnToColumn`. */
export const storedColumn = preference('labelColumn', defaultLabelColumn);
/** The column that the user is labelling. A review may turn to another for one step. */
export const chosenColumn = computed(() => storedColumn.value);

export function unsureColumnOf(name: string): string {
  return isSameColumn(name, defaultLabelColumn) ? unsureStem : `${unsureStem}_${name}`;
}

export function isSameColumn(one: string, other: string): boolean {
  return foldName(one) === foldName(other);
}

/** A key press must never change what identifies or measures a row. */
export function canHoldLabels(name: string): boolean {
  const orders = sampledOpinions(columnNames.value).map(({ opinion }) => orderColumnOf(opinion));
  const reserved = ['', 'file', 'start', 'end', ...orders, ...(corpus.value?.listColumns ?? [])];
  const isChannel = isSameColumn(name, 'channel') && column(name).some((cell) => /^\d+$/.test(cell));
  return !isChannel && !isContourPart(name) && !reserved.some((other) => isSameColumn(name, other));
}

/** Whether label keys make sense in a column that the user has not chosen for them. */
export function holdsLabels(name: string): boolean {
  if (isSameColumn(name, chosenColumn.value)) return true;
  const isRemark = [noteColumn, 'info', unsureStem].includes(foldName(name).split('_')[0]);
  return !isRemark && canHoldLabels(name) && !isContinuous(column(name));
}

/** The column whose labels and keys this one uses: `label`, for `label_ana`. */
export function ownerOf(name: string): string {
  return labelSetOwner(definitions.value, columnNames.value, name);
}

/** The other columns in which a label means the same, such as other raters'. */
export function columnsSharingLabels(name: string): string[] {
  const owner = ownerOf(name);
  const table = { columns: columnNames.value };
  const opinions = [
    ...labelColumns({ table, labels: labelsIn }, definitions.value, [owner]),
    ...sampledOpinions(table.columns).map(({ opinion }) => opinion),
  ];
  return [...new Set(opinions)].filter(
    (other) => !isSameColumn(other, name) && ownerOf(other) === owner && canHoldLabels(other),
  );
}
