import { defaultLabelColumn } from '../labels/labels';

const suffix = '_order';

/** The column that numbers the rows drawn for an opinion such as `label_ana`. */
export function orderColumnOf(opinion: string): string {
  return opinion + suffix;
}

/** The opinions that a sample was drawn for, each with the column that it is an opinion on. */
export function sampledOpinions(columns: readonly string[]): { opinion: string; subject: string }[] {
  return columns
    .filter((column) => column.endsWith(suffix))
    .map((column) => column.slice(0, -suffix.length))
    .flatMap((opinion) => {
      const subject = [...columns, defaultLabelColumn].find((column) => opinion.startsWith(`${column}_`));
      return subject === undefined ? [] : { opinion, subject };
    });
}

/** The rows drawn, in the order in which they are to be heard. */
export function sampledRows(order: readonly string[]): number[] {
  const placeOf = (row: number): number => parseInt(order[row]);
  return [...order.keys()].filter((row) => placeOf(row) > 0).sort((a, b) => placeOf(a) - placeOf(b));
}
