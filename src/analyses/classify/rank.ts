import { range } from 'd3-array';
import type { JobContext } from '../../base/job';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { enrol, trainBackground } from '../../learn/gmm/classifier';
import { createRandom } from '../../numeric/random';
import type { Skipped } from '../../learn/features/reader';
import { FeatureReader } from './features';
import { scoreRows } from './score-rows';

export interface Ranking {
  /** The most alike first, without the rows that were given. Above 0 is more alike than the corpus at large. */
  ranked: { row: number; likeness: number }[];
  skipped: Skipped[];
}

const backgroundRows = 500;

/** Ranks a corpus by likeness to the voice in some of its rows. It needs no labels and no saved model. */
export async function rankByVoice(
  input: { corpus: CorpusSource; rows: number[] },
  context: JobContext,
): Promise<Ranking> {
  const corpus = await loadCorpus(context.files, input.corpus);
  const reader = new FeatureReader(corpus, { storedContours: false }, context);
  const cepstraOf = async (rows: number[], settlesBand = false) =>
    (await reader.features(['cepstra'], rows, { settlesBand }))[0].flatMap((frames) => frames ?? []);
  const voice = await cepstraOf(input.rows, true);
  if (voice.length === 0) throw reader.refusal('There is no voice to compare with.', input.rows);

  const given = new Set(input.rows);
  const others = range(corpus.rowCount).filter((row) => !given.has(row));
  const sample = await cepstraOf(
    createRandom(context.seed)
      .shuffle([...others])
      .slice(0, backgroundRows),
  );
  const absolute = enrol(trainBackground([...sample, ...voice], true, context.seed), voice, context.seed);
  const { scored, skipped } = await scoreRows({ method: 'gmm', absolute }, reader, others, context);
  const ranked = scored.map(({ row, scores }) => ({ row, likeness: scores[0] }));
  return { ranked: ranked.sort((a, b) => b.likeness - a.likeness), skipped };
}
