import { range } from 'd3-array';
import { InputError } from '../../base/errors';
import { hashOfParts } from '../../base/hash';
import type { JobContext } from '../../base/job';
import type { Given } from '../../base/options';
import { measureAgreement } from '../../corpus/compare/agreement';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import type { Fold } from '../../learn/evaluation/folds';
import {
  byRecording,
  bySpeaker,
  describeSpeakers,
  groupingBy,
  planHoldOut,
} from '../../learn/evaluation/hold-out';
import { formatModel, modelOutput } from '../../learn/model';
import { createRandom } from '../../numeric/random';
import { speakersOfRows } from '../../speech/speakers/of-corpus';
import { opinionColumns, usableRows } from './columns';
import { readComparisons } from './comparisons';
import { describeRows, type ArousalRecipe } from './features';
import { fitTask, type Examples } from './fit';
import { scoreHeldOut, type ArousalScores } from './held-out-scores';
import { chunkCounts, type Method } from './model';
import type { arousalOptions } from './options';
import { classOf, readRatings } from './ratings';

export interface TrainInput extends Given<typeof arousalOptions> {
  corpus: CorpusSource;
  folds?: number;
}

export interface TrainReport extends ArousalScores {
  method: Method;
  ratedCount: number;
  answerCount: number;
  /** The lines of the answers that name a segment which the corpus lacks. */
  strayLines: number[];
  /** Krippendorff's alpha, over the rows that two or more people labelled. */
  agreement?: { raters: string[]; n: number; alpha: number | null };
  heldOutBy: string;
  folds: number;
  notes: string[];
}

interface Rows {
  corpus: Corpus;
  rows: number[];
}

const fewestUnlabelled = 20;
const mostUnlabelled = 1000;

/** Trains a model of arousal, writes it to `out`, and scores the method on held-out rows. */
export async function trainArousal(input: TrainInput, context: JobContext): Promise<TrainReport> {
  await context.outputs.check([modelOutput(input.out)]);
  const corpus = await loadCorpus(context.files, input.corpus);
  const targets = input.targets ?? opinionColumns(corpus);
  const ratings = readRatings(corpus, targets, input.high);
  const comparisons = await readComparisons(context.files, corpus);
  const method = input.method ?? (comparisons.pairs.length > 0 || input.adaptTo ? 'ranker' : 'svm');
  if (method === 'svm' && input.adaptTo)
    throw new InputError('Only the ranker can adapt to unlabelled recordings.');
  const answers = method === 'ranker' ? comparisons.pairs : [];
  const rated = range(corpus.rowCount).filter((row) => !Number.isNaN(ratings[row]));
  const rows = [...new Set([...rated, ...answers.flat()])];

  const { features = 'acoustic', modelFolder, allowDownload } = input;
  const recipe = { features, chunkCount: chunkCounts[method], modelFolder, allowDownload };
  if (rows.length < 2) throw nothingToLearn(corpus, method);
  const speakers = await speakersOfRows(corpus, undefined, context);
  const preferred =
    input.group === undefined ? bySpeaker(speakers, rows) : groupingBy(corpus, input.group, rows);
  const { by, folds } = planHoldOut([preferred, ...byRecording(corpus, rows)], {
    classes: rows.map((row) => classOf(ratings[row]) + 1),
    seed: context.seed,
    folds: input.folds,
  });
  const itemOf = new Map(rows.map((row, item) => [row, item]));
  const other = input.adaptTo ? await sampleUnlabelled({ path: input.adaptTo }, context) : undefined;
  const { items, unlabelled, bandwidth, notes } = await measureBoth({ corpus, rows }, other, recipe, context);
  const examples: Examples = {
    items,
    ratings: rows.map((row) => ratings[row]),
    answers: answers.map(([higher, lower]) => [itemOf.get(higher) ?? 0, itemOf.get(lower) ?? 0]),
    groups: by?.groups ?? rows.map(String),
  };
  const fit = ({ train, test }: Fold, unlabelled: Examples['items'] = []) =>
    context.pool.run(fitTask, {
      method,
      features,
      examples,
      train,
      test,
      unlabelled,
      ladder: unlabelled.length > 0,
      adversary: unlabelled.length > 0,
      seed: context.seed,
    });

  context.progress(1, 'Training');
  const final = await fit({ train: range(rows.length), test: [] }, unlabelled);
  if (!final) throw nothingToLearn(corpus, method);
  // The labelled rows are not of the domain that is adapted to, so they test the plain ranker.
  const scores = await Promise.all(
    folds.map(async ({ train }) => (await fit({ train, test: range(rows.length) }))?.scores),
  );
  const madeFrom = hashOfParts([
    JSON.stringify([examples.ratings, examples.answers]),
    ...[...examples.items, ...unlabelled].map(({ data }) => data),
  ]);
  const content = formatModel('arousal', { ...final.model, ...bandwidth }, { seed: context.seed, madeFrom });
  await context.outputs.write([{ ...modelOutput(input.out), content }]);

  return {
    method,
    ratedCount: rated.length,
    answerCount: answers.length,
    strayLines: comparisons.strayLines,
    agreement: agreementOf(corpus, targets),
    heldOutBy: by?.name ?? 'row',
    folds: folds.length,
    notes: [...describeSpeakers(speakers), ...notes],
    ...scoreHeldOut(
      examples,
      folds.flatMap(({ test }, fold) => (scores[fold] ? { test, scores: scores[fold] } : [])),
    ),
  };
}

function nothingToLearn({ path }: Corpus, method: Method): InputError {
  return new InputError(
    `${path} has nothing to learn from. Label some segments high and some low${method === 'ranker' ? ', or compare some pairs' : ''}.`,
  );
}

async function sampleUnlabelled(source: CorpusSource, { files, seed }: JobContext): Promise<Rows> {
  const corpus = await loadCorpus(files, source);
  const rows = createRandom(seed).shuffle(usableRows(corpus)).slice(0, mostUnlabelled);
  if (rows.length < fewestUnlabelled)
    throw new InputError(`Adapting needs a corpus of ${fewestUnlabelled} segments or more.`);
  return { corpus, rows };
}

/** Both on one band, or adapting would begin with the channel. */
async function measureBoth(
  labelled: Rows,
  other: Rows | undefined,
  recipe: ArousalRecipe,
  context: JobContext,
) {
  const own = await describeRows(labelled.corpus, labelled.rows, recipe, context);
  if (!other) return { ...own, unlabelled: [] };
  const { items, bandwidth } = await describeRows(other.corpus, other.rows, recipe, context, own.bandwidth);
  return {
    ...(await describeRows(labelled.corpus, labelled.rows, recipe, context, bandwidth)),
    unlabelled: items,
  };
}

function agreementOf(corpus: Corpus, columns: readonly string[]): TrainReport['agreement'] {
  const raters = columns
    .map((name) => ({ name, labels: corpus.labels(name) }))
    .filter(({ labels }) => labels.some(Boolean));
  if (raters.length < 2) return undefined;
  const { n, alpha } = measureAgreement(raters);
  return { raters: raters.map(({ name }) => name), n, alpha };
}
