import { mean, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Given } from '../../base/options';
import { measureAgreement } from '../../corpus/compare/agreement';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { formatModel, modelOutput } from '../../formats/model-file';
import { groupFolds, stratifiedFolds, type Fold } from '../../learn/evaluation/folds';
import { evaluate } from '../../learn/evaluation/scores';
import type { Pair } from '../../learn/ranker';
import { createRandom } from '../../numeric/random';
import { opinionColumns, usableRows } from './columns';
import { readComparisons } from './comparisons';
import { describeRows, type FeatureRecipe } from './features';
import { fitTask, type Examples } from './fit';
import { chunkCounts, type Method } from './model';
import type { arousalOptions } from './options';
import { classOf, readRatings } from './ratings';

export interface TrainInput extends Given<typeof arousalOptions> {
  corpus: CorpusSource;
  folds?: number;
}

export interface TrainReport {
  method: Method;
  ratedCount: number;
  answerCount: number;
  /** The lines of the answers that name a segment which the corpus lacks. */
  strayLines: number[];
  /** Krippendorff's alpha, over the rows that two or more people labelled. */
  agreement?: { raters: string[]; n: number; alpha: number | null };
  heldOutBy: string;
  /** On held-out rows, high against low at a score of a half. */
  uar?: number;
  /** The share of held-out pairs that are ordered rightly. */
  pairAccuracy?: number;
}

const defaultFolds = 5;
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
  const { heldOutBy, groups } = groupsOf(corpus, rows, input.group);
  const itemOf = new Map(rows.map((row, item) => [row, item]));
  const examples: Examples = {
    items: await describeRows(corpus, rows, recipe, context),
    ratings: rows.map((row) => ratings[row]),
    answers: answers.map(([higher, lower]) => [itemOf.get(higher) ?? 0, itemOf.get(lower) ?? 0]),
    groups,
  };
  const unlabelled = input.adaptTo ? await sampleUnlabelled({ path: input.adaptTo }, recipe, context) : [];
  if (input.adaptTo && unlabelled.length < fewestUnlabelled)
    throw new InputError(`Adapting needs a corpus of ${fewestUnlabelled} segments or more.`);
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
  if (!final) {
    throw new InputError(
      `${corpus.path} has nothing to learn from. Label some segments high and some low${method === 'ranker' ? ', or compare some pairs' : ''}.`,
    );
  }
  // The labelled rows are not of the domain that is adapted to, so they test the plain ranker.
  const foldCount = input.folds ?? defaultFolds;
  const folds =
    heldOutBy === 'row'
      ? stratifiedFolds(
          examples.ratings.map((rating) => classOf(rating) + 1),
          foldCount,
          context.seed,
        )
      : groupFolds(groups, foldCount);
  const scores = await Promise.all(
    folds.map(async ({ train }) => (await fit({ train, test: range(rows.length) }))?.scores),
  );
  await context.outputs.write([{ ...modelOutput(input.out), content: formatModel(final.model) }]);

  return {
    method,
    ratedCount: rated.length,
    answerCount: answers.length,
    strayLines: comparisons.strayLines,
    agreement: agreementOf(corpus, targets),
    heldOutBy,
    ...judge(
      examples,
      folds.flatMap(({ test }, fold) => (scores[fold] ? { test, scores: scores[fold] } : [])),
    ),
  };
}

function groupsOf(
  corpus: Corpus,
  rows: readonly number[],
  column?: string,
): { heldOutBy: string; groups: string[] } {
  if (column !== undefined) corpus.table.require(column);
  for (const name of column === undefined ? ['speaker', 'file'] : [column]) {
    const cells = corpus.texts(name);
    const groups = rows.map((row) => cells[row].trim() || corpus.files[row]);
    if (rows.some((row) => cells[row].trim() !== '') && new Set(groups).size > 1)
      return { heldOutBy: name, groups };
  }
  return { heldOutBy: 'row', groups: rows.map(String) };
}

async function sampleUnlabelled(
  source: CorpusSource,
  recipe: FeatureRecipe,
  context: JobContext,
): Promise<Examples['items']> {
  const corpus = await loadCorpus(context.files, source);
  return describeRows(
    corpus,
    createRandom(context.seed).shuffle(usableRows(corpus)).slice(0, mostUnlabelled),
    recipe,
    context,
  );
}

function agreementOf(corpus: Corpus, columns: readonly string[]): TrainReport['agreement'] {
  const raters = columns
    .map((name) => ({ name, labels: corpus.labels(name) }))
    .filter(({ labels }) => labels.some(Boolean));
  if (raters.length < 2) return undefined;
  const { n, alpha } = measureAgreement(raters);
  return { raters: raters.map(({ name }) => name), n, alpha };
}

/** Each fold's model gives the `scores` of all items, and has not seen those in `test`. */
export function judge(
  { ratings, answers }: Examples,
  folds: readonly { test: number[]; scores: number[] }[],
): Pick<TrainReport, 'uar' | 'pairAccuracy'> {
  const [truth, predicted, orders]: number[][] = [[], [], []];
  for (const { test, scores } of folds) {
    const [lows, highs] = [0, 1].map((label) => test.filter((item) => classOf(ratings[item]) === label));
    for (const item of [...lows, ...highs]) {
      truth.push(classOf(ratings[item]));
      predicted.push(Number(scores[item] > 0.5));
    }
    // Few answers have both segments in one fold, so an answer counts if either is held out.
    const isHeldOut = new Set(test);
    const pairs = [
      ...highs.flatMap((high) => lows.map((low): Pair => [high, low])),
      ...answers.filter((pair) => pair.some((item) => isHeldOut.has(item))),
    ];
    for (const [higher, lower] of pairs) orders.push((1 + Math.sign(scores[higher] - scores[lower])) / 2);
  }
  return {
    uar: new Set(truth).size === 2 ? evaluate(['low', 'high'], truth, predicted).uar : undefined,
    pairAccuracy: mean(orders),
  };
}
