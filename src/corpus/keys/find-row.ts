import { group, range } from 'd3-array';
import { foldName } from '../../formats/fold-name';
import type { Corpus } from '../table/corpus';
import { splitName } from '../recordings/names';

/** Finds the rows of a recording by a name that someone typed. */
export class RowFinder {
  private readonly exact: Map<string, number[]>;
  private loose?: Map<string, number[]>;

  constructor(private readonly corpus: Corpus) {
    this.exact = group(range(corpus.rowCount), (row) => corpus.files[row].normalize());
  }

  /** Those with this very name or, if there are none, with this name in another case or with another extension. */
  ofFile(file: string): number[] {
    const exact = this.exact.get(file.trim().normalize());
    if (exact) return exact;
    this.loose ??= group(range(this.corpus.rowCount), (row) => looseName(this.corpus.files[row]));
    return this.loose.get(looseName(file)) ?? [];
  }

  /** `name` is a file, `FILE@START` for the segment that starts at that second, or `FILE:LINE`. */
  named(name: string): number[] {
    const rows = this.ofFile(name);
    const [, file, sign, number] = /^(.+)([@:])([\d.]+)$/.exec(name) ?? [];
    if (rows.length > 0 || !file) return rows;
    const placeOf = (row: number): number | undefined =>
      sign === '@' ? this.corpus.stretch(row)?.startSeconds : this.corpus.table.line(row);
    return this.ofFile(file).filter((row) => placeOf(row) === Number(number));
  }
}

function looseName(file: string): string {
  return foldName(splitName(file.trim().replaceAll('\\', '/')).stem);
}
