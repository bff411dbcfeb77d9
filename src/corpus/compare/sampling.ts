import { greatest, rollups } from 'd3-array';
import type { RowTriple, Side } from './align';
import type { Version } from './version';

const rowsLookedAt = 200;
const longestEmptyCell = 20;
/** With fewer contours alike, as in a table of whole pitch tracks, there is no way of sampling to keep to. */
const usualShare = 0.8;

/** Tells a contour that one side added from those around it, which the other side sampled in another way. */
export class SamplingCheck {
  private found?: { merged?: number; setBy?: Side };

  constructor(
    private readonly versions: { base?: Version; ours: Version; theirs: Version },
    private readonly aligned: readonly RowTriple[],
  ) {}

  /** The side whose contour for this row, the only one that it has had, would not fit the merged corpus. */
  misfitIn(rows: RowTriple): Side | undefined {
    if (this.hasContour('base', rows) || this.hasContour('ours', rows) === this.hasContour('theirs', rows))
      return undefined;
    const [side, other] = this.hasContour('ours', rows)
      ? (['ours', 'theirs'] as const)
      : (['theirs', 'ours'] as const);
    const { merged, setBy } = (this.found ??= this.findMerged());
    // Conflict markers no longer show who sampled anew. They give the row to both sides, one with no contour.
    const isAtOdds = setBy === other || rows[other] >= 0;
    return isAtOdds && merged !== undefined && this.samplingOf(side, rows) !== merged ? side : undefined;
  }

  private findMerged(): { merged?: number; setBy?: Side } {
    const old = this.aligned.filter((rows) => this.hasContour('base', rows));
    if (old.length === 0) {
      const isUniform = this.usual('theirs', this.aligned) !== undefined;
      return { merged: isUniform ? this.usual('ours', this.aligned) : undefined, setBy: 'ours' };
    }
    const before = this.usual('base', old);
    const setBy = (['ours', 'theirs'] as const).find((side) => (this.usual(side, old) ?? before) !== before);
    return { merged: setBy ? this.usual(setBy, old) : before, setBy };
  }

  private usual(side: Side | 'base', among: readonly RowTriple[]): number | undefined {
    const filled = among.filter((rows) => this.hasContour(side, rows));
    const some = filled.filter((_, index) => index % Math.ceil(filled.length / rowsLookedAt) === 0);
    const counts = rollups(
      some,
      ({ length }) => length,
      (rows) => this.samplingOf(side, rows),
    );
    const [sampling, count = 0] = greatest(counts, ([, count]) => count) ?? [];
    return count >= usualShare * some.length ? sampling : undefined;
  }

  private hasContour(side: Side | 'base', rows: RowTriple): boolean {
    const version = this.versions[side];
    const span = rows[side] < 0 ? undefined : version?.table.span(rows[side], version.index('f0'));
    // This is asked of every row, so a long cell is not read.
    return (
      !!span && (span.end - span.start > longestEmptyCell || /\d/.test(version?.cell(rows[side], 'f0') ?? ''))
    );
  }

  /** Points for each duration: a whole contour has one duration, and one of nuclei has one for each. */
  private samplingOf(side: Side | 'base', rows: RowTriple): number {
    const lengthOf = (id: string): number =>
      this.versions[side]?.meaning(rows[side], id).split(' ').length ?? 1;
    return lengthOf('f0') / lengthOf('dur');
  }
}
