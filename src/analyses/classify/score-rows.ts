import { range } from 'd3-array';
import type { JobContext } from '../../base/job';
import { matrixRow } from '../../numeric/matrix';
import { readBaselines } from './baselines';
import type { Skipped } from '../../learn/features/reader';
import type { FeatureReader } from './features';
import { scoreTask, type Fitted } from './fit';
import { methods } from './methods';

export interface RowScores {
  row: number;
  /** One for each class. */
  scores: Float32Array;
  background?: number;
}

/** Few enough that no row's frames are thinned, and that memory does not grow with the corpus. */
const rowsPerRound = 320;
const rowsPerTask = 80;

/** Throws if none of the rows can be used. */
export async function scoreRows(
  fitted: Fitted,
  reader: FeatureReader,
  rows: readonly number[],
  context: JobContext,
): Promise<{ scored: RowScores[]; skipped: Skipped[] }> {
  const kind = methods[fitted.method].features;
  const speakers = fitted.relative === undefined ? [] : (await reader.speakers()).names;
  const baselines = fitted.relative === undefined ? undefined : await readBaselines(reader, kind, rows);
  const scored: RowScores[] = [];
  const unusable: number[] = [];

  for (const round of inParts(rows, rowsPerRound)) {
    const done = scored.length + unusable.length;
    const [features] = await reader.features([kind], round, {
      onProgress: (fraction) =>
        context.progress((done + fraction * round.length) / rows.length, 'Measuring the sound'),
    });
    unusable.push(...round.filter((_, at) => !features[at]));
    const usable = round.flatMap((row, at) => {
      const speaker = speakers.at(row) ?? '';
      return features[at] ? { row, features: features[at], speaker, baseline: baselines?.get(speaker) } : [];
    });
    const parts = inParts(usable, rowsPerTask).map(async (examples) => {
      const { scores, backgrounds } = await context.pool.run(scoreTask, { fitted, examples });
      return examples.map(({ row }, at) => ({
        row,
        scores: matrixRow(scores, at),
        background: backgrounds?.[at],
      }));
    });
    scored.push(...(await Promise.all(parts)).flat());
  }
  if (scored.length === 0 && rows.length > 0)
    throw reader.refusal('The model has nothing to judge.', unusable);
  return { scored, skipped: reader.skipped(unusable) };
}

function inParts<Item>(items: readonly Item[], size: number): Item[][] {
  return range(0, items.length, size).map((first) => items.slice(first, first + size));
}
