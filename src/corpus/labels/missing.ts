// R writes NA for every empty cell. This is the one rule for where that means "empty".
import { counted } from '../../base/display-text';
import { missingMark, type Table } from '../../formats/csv/table';
import { foldName } from '../../formats/fold-name';
import { holdsNames, isMeasure } from '../table/column-roles';
import { definitionsFor } from './columns';
import type { LabelDefinition } from './definition';
import { defaultLabelColumn, labelOf } from './labels';

/** Those that Tunemap itself fills with labels or notes. */
const annotationColumns = [defaultLabelColumn, 'boundary', 'note'];

/** Whether `NA` is a label like any other when this column is read as labels. */
export function takesNaAsLabel(definitions: readonly LabelDefinition[], column: string): boolean {
  return holdsNames(column) || definitionsFor(definitions, column).some(({ label }) => label === missingMark);
}

/** The label that a cell holds when its column is read as labels, which any column may be. */
export function labelIn(cell: string, takesNa: boolean): string {
  return !takesNa && cell === missingMark ? '' : labelOf(cell);
}

/** Whether `NA` is empty in this column for every purpose: it is known to hold labels or numbers. */
export function emptiesNa(definitions: readonly LabelDefinition[], column: string): boolean {
  const name = foldName(column);
  const mains = [...annotationColumns, ...definitions.map((definition) => foldName(definition.column))];
  const holdsLabels = mains.some((main) => name === main || name.startsWith(`${main}_`));
  return (holdsLabels || isMeasure(column)) && !takesNaAsLabel(definitions, column);
}

/** How many cells of label columns hold `NA` and are read as empty. */
export function countEmptiedLabels(table: Table): number {
  let count = 0;
  for (const column of table.data.naColumns ?? []) {
    if (isMeasure(table.columns[column]) || /^note$|_order$/.test(foldName(table.columns[column]))) continue;
    for (let row = 0; row < table.rowCount; row++) if (table.literal(row, column) === missingMark) count++;
  }
  return count;
}

export function emptiedLabelsNote(count: number): string {
  return `Read as empty: ${counted(count, 'label')} “NA”, which R writes for an empty cell. If NA is one of your labels, list it in labels.csv.`;
}
