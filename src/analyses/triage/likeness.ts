import { group, range } from 'd3-array';
import type { JobContext } from '../../base/job';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { matrixFromRows, matrixRow, selectRows, type Matrix } from '../../numeric/matrix';
import { applyScaling, fitScaling } from '../../numeric/standardise';
import { speakersOfRows } from '../../speech/speakers/of-corpus';
import { usableRows } from './columns';
import { describeRows } from './features';

/** Fewer rows of a voice would give a mean that is mostly their own emotion. */
const leastRowsOfVoice = 8;

/** Standardised acoustic statistics, less the mean of each row's voice, so that manner counts and not who speaks. */
export async function speakingStyleOf(
  corpus: Corpus,
  rows: readonly number[],
  context: JobContext,
): Promise<Matrix> {
  const { items } = await describeRows(corpus, rows, { features: 'acoustic', chunkCount: 1 }, context);
  const features = matrixFromRows(items.map(({ data }) => data));
  const manner = applyScaling(features, fitScaling(features));
  const speakers = (await speakersOfRows(corpus, undefined, context)).names;
  for (const own of group(
    range(rows.length),
    (at) => speakers[rows[at]] || corpus.files[rows[at]],
  ).values()) {
    if (own.length < leastRowsOfVoice) continue;
    const { means } = fitScaling(selectRows(manner, own));
    for (const at of own)
      means.forEach((mean, column) => (manner.data[at * manner.columns + column] -= mean));
  }
  return manner;
}

export interface Likeness {
  row: number;
  /** A cosine: 1 for the same manner. */
  likeness: number;
}

/** The segments that sound most like one, the nearest first. */
export async function findSimilar(
  input: { corpus: CorpusSource; row: number; count: number },
  context: JobContext,
): Promise<Likeness[]> {
  const corpus = await loadCorpus(context.files, input.corpus);
  const rows = [input.row, ...usableRows(corpus).filter((row) => row !== input.row)];
  const manner = await speakingStyleOf(corpus, rows, context);
  const product = (a: number, b: number): number =>
    matrixRow(manner, a).reduce(
      (sum, value, column) => sum + value * manner.data[b * manner.columns + column],
      0,
    );
  const own = product(0, 0);
  return rows
    .map((row, at) => ({ row, likeness: product(at, 0) / Math.sqrt(product(at, at) * own) || 0 }))
    .slice(1)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, input.count);
}
