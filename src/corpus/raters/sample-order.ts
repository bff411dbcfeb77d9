import { foldName } from '../../formats/fold-name';
import { defaultLabelColumn } from '../labels/labels';

const suffix = '_order';

/** The column that numbers the rows drawn for an opinion such as `label_ana`. */
export function orderColumnOf(opinion: string): string {
  return opinion + suffix;
}

/** The opinions that a sample was drawn for, each with the column that it is an opinion on. */
export function sampledOpinions(columns: readonly string[]): { opinion: string; subject: string }[] {
  return columns
    .filter((column) => foldName(column).endsWith(suffix))
    .map((column) => column.slice(0, -suffix.length))
    .flatMap((opinion) => {
      const subject = [...columns, defaultLabelColumn].find((column) =>
        foldName(opinion).startsWith(`${foldName(column)}_`),
      );
      return subject === undefined ? [] : { opinion, subject };
    });
}

/** A column and the opinions that were asked for on it. A name such as `label_notes` alone makes nobody a rater. */
export function raterColumns(columns: readonly string[], column: string): string[] {
  const samples = sampledOpinions(columns);
  const isSame = (a: string, b: string): boolean => foldName(a) === foldName(b);
  // While the result of adjudicating is being labelled, its raters are still meant.
  const subject =
    samples.find(({ subject }) => `${foldName(column)}_`.startsWith(`${foldName(subject)}_`))?.subject ??
    column;
  const wanted = [
    subject,
    ...samples.flatMap((sample) => (sample.subject === subject ? sample.opinion : [])),
  ];
  return wanted.flatMap((name) => columns.find((present) => isSame(present, name)) ?? []);
}

/** The rows drawn, in the order in which they are to be heard. */
export function sampledRows(order: readonly string[]): number[] {
  const placeOf = (row: number): number => parseInt(order[row]);
  return [...order.keys()].filter((row) => placeOf(row) > 0).sort((a, b) => placeOf(a) - placeOf(b));
}
