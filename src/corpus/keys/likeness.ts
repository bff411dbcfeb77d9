import { mean, range } from 'd3-array';
import { contourColumnNames, type Corpus } from '../table/corpus';

/**
 * How likely one corpus is a later version of another, from 0 to 1: the share of the old rows that it still has,
 * times that of the old columns. Of two tables about the same rows, the one that keeps more labels is ahead.
 */
export function likenessOfCorpora(old: Corpus, now: Corpus): number {
  const [had, has] = [old, now].map(({ table }) => table.find(...contourColumnNames) >= 0);
  if (had !== has) return 0;
  const rowOf = new Map(range(now.rowCount).map((row) => [now.plainKey(row), row]));
  const [oldLabels, labels] = [old.labels(), now.labels()];
  const relabelled = 0.9;
  const rows = mean(range(old.rowCount), (row) => {
    const match = rowOf.get(old.plainKey(row));
    return match === undefined ? 0 : labels[match] === oldLabels[row] ? 1 : relabelled;
  });
  const columns = mean(old.table.columns, (column) => Number(now.table.find(column) >= 0));
  return (rows ?? 0) * (columns ?? 0);
}
