import { foldName } from '../../formats/fold-name';
import { orderColumnOf } from '../raters/sample-order';
import type { LabelDefinition } from './definition';
import { defaultLabelColumn } from './labels';

/** What this needs of a `Corpus`. */
interface Labelled {
  table: { columns: readonly string[] };
  labels(column: string): readonly string[];
}

/** The rows of labels.csv that apply to a column. An opinion such as `label_ana` shares those of `label`. */
export function definitionsFor(definitions: readonly LabelDefinition[], column: string): LabelDefinition[] {
  const name = foldName(column);
  const own = definitions.filter((definition) => foldName(definition.column) === name);
  const stem = name.lastIndexOf('_');
  return own.length > 0 || stem < 0 ? own : definitionsFor(definitions, name.slice(0, stem));
}

/** The column, by its folded name, whose labels this one uses. With no labels.csv too, an opinion uses its subject's. */
export function labelSetOwner(
  definitions: readonly LabelDefinition[],
  columns: readonly string[],
  column: string,
): string {
  const name = foldName(column);
  const listed = definitionsFor(definitions, name).at(0);
  if (listed) return foldName(listed.column);
  const names = columns.map(foldName);
  const isOpinion = names.includes(orderColumnOf(name)) || name.endsWith('_final');
  const subjects = [defaultLabelColumn, ...(isOpinion ? names : [])];
  return subjects.find((subject) => name.startsWith(`${subject}_`)) ?? name;
}

/** `label`, the columns that labels.csv names, and further opinions on those, such as `label_ana`. */
export function labelColumns(
  corpus: Labelled,
  definitions: readonly LabelDefinition[] = [],
  alsoMain: readonly string[] = [],
): string[] {
  const named = [defaultLabelColumn, ...definitions.map(({ column }) => column), ...alsoMain];
  const mainColumns = new Set(named.map(foldName));
  return corpus.table.columns.filter((column) => {
    const name = foldName(column);
    if (mainColumns.has(name)) return true;
    const main = [...mainColumns].find((stem) => name.startsWith(`${stem}_`));
    return main !== undefined && sharesLabels(corpus, column, main, definitions);
  });
}

/** Tells an opinion from a column such as `label_date`. */
function sharesLabels(
  corpus: Labelled,
  column: string,
  main: string,
  definitions: readonly LabelDefinition[],
): boolean {
  const known = new Set([
    ...corpus.labels(main),
    ...definitionsFor(definitions, main).map(({ label }) => label),
  ]);
  const used = corpus.labels(column).filter((label) => label !== '');
  return used.filter((label) => known.has(label)).length >= used.length / 2;
}
