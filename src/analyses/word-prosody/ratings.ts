// What the ratings of a MUSHRA test (ITU-R BS.1534) show.
import { group, groups, mean, range, sum } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { CorpusSource } from '../../corpus/table/corpus';
import { foldName } from '../../formats/fold-name';
import {
  bootstrapEstimate,
  drawCounts,
  resampleCount,
  type Estimate,
} from '../../learn/evaluation/intervals';
import { openModel } from '../../learn/model';
import { createRandom } from '../../numeric/random';
import { modelIdOfCorpus } from './model-link';
import { appendTrial, ratingsPath, readTrials, type Trial } from './ratings-file';
import { byVersion, fewestSentencesToResample, type Version } from './settings';

export interface RatingSummary {
  /** The id of the model that was rated, if the ratings name one. */
  model?: string;
  /** These two count only what the results are from. */
  trials: number;
  listeners: number;
  means: Record<Version, Estimate>;
  /** The share of the way from the baseline that the predicted version goes. Undefined if there is no gap. */
  gapClosed: { toNatural?: Estimate; toOracle?: Estimate };
  /** Left out, for often missing the hidden reference. */
  doubtfulListeners: string[];
  /** Left out, because the listener rated that sentence again later. */
  repeatedTrials: number;
  otherModels: { id: string; trials: number }[];
}

type Means = Record<Version, number>;

/** The standard's screening: the reference is rated under 90 in over 15% of the trials. */
const [leastReferenceRating, mostMissedShare] = [90, 0.15];

/** Adds a row to the ratings beside a corpus. */
export async function saveTrial(
  { corpus, trial }: { corpus: CorpusSource; trial: Omit<Trial, 'model'> },
  { files }: JobContext,
): Promise<void> {
  const listener = trial.listener.trim();
  if (listener === '') throw new InputError("Ratings are saved under the listener's name. Please give one.");
  const model = await modelIdOfCorpus(files, corpus.path);
  await appendTrial(files, ratingsPath(corpus.path), { ...trial, listener, model });
}

/** Of the model that filled the corpus. */
export async function ratingsOfCorpus(
  { corpus }: { corpus: CorpusSource },
  { files }: JobContext,
): Promise<RatingSummary> {
  const path = ratingsPath(corpus.path);
  if (!(await files.stat(path))) throw new InputError('Nobody has taken the test yet.');
  return summarise(await readTrials(files, path), await modelIdOfCorpus(files, corpus.path));
}

/** `model` is a model's file or id. Default: the model that was rated last. */
export async function summariseRatings(
  { paths, model }: { paths: string[]; model?: string },
  { files }: JobContext,
): Promise<RatingSummary> {
  const trials = (await Promise.all(paths.map((path) => readTrials(files, path)))).flat();
  if (trials.length === 0) throw new InputError(`There are no ratings in ${paths.join(', ')}.`);
  if (model === undefined) return summarise(trials, trials.findLast((trial) => trial.model)?.model);
  const isId = trials.some((trial) => trial.model === model);
  return summarise(trials, isId ? model : (await openModel(files, { path: model }, 'word-prosody')).id);
}

function summarise(all: readonly Trial[], model: string | undefined): RatingSummary {
  // Beside another model's trials, there is no telling whose the unnamed ones are.
  const isAlone = all.every((trial) => trial.model === '' || trial.model === model);
  const isOfModel = (trial: Trial): boolean => isAlone || trial.model === model;
  const own = all.filter(isOfModel);
  if (own.length === 0) throw new InputError('Nobody has rated this model yet.');
  const latest = [
    ...new Map(
      own.map((trial) => [`${foldName(trial.listener)}\n${trial.sentence.normalize()}`, trial]),
    ).values(),
  ];
  const listeners = [...group(latest, ({ listener }) => foldName(listener)).values()];
  const doubtfulListeners = listeners.filter(missesOften).map(([{ listener }]) => listener);
  const kept = listeners.filter((trials) => !missesOften(trials));
  if (kept.length === 0) {
    throw new InputError(
      `No ratings count yet. Every listener (${doubtfulListeners.join(', ')}) rated the hidden reference under ${leastReferenceRating} in over ${100 * mostMissedShare}% of their trials, and is left out, as ITU-R BS.1534 asks.`,
    );
  }
  return {
    model,
    trials: kept.flat().length,
    listeners: kept.length,
    ...estimates(kept),
    doubtfulListeners,
    repeatedTrials: own.length - latest.length,
    otherModels: groups(
      all.filter((trial) => !isOfModel(trial)),
      (trial) => trial.model,
    ).map(([id, { length }]) => ({ id, trials: length })),
  };
}

function missesOften(trials: readonly Trial[]): boolean {
  return (
    sum(trials, ({ natural }) => Number(natural < leastReferenceRating)) / trials.length > mostMissedShare
  );
}

function estimates(byListener: Trial[][]): Pick<RatingSummary, 'means' | 'gapClosed'> {
  const trials = byListener.flat();
  const bySentence = [...group(trials, ({ sentence }) => sentence).values()];
  const means = byVersion((version) => mean(trials, (trial) => trial[version]) ?? NaN);
  const resamples =
    bySentence.length < fewestSentencesToResample ? [] : resampleMeans(trials, [byListener, bySentence]);
  const estimate = (statistic: (drawn: Means) => number) => bootstrapEstimate(means, resamples, statistic);
  const closedTo = (top: Version): Estimate | undefined =>
    means[top] > means.baseline
      ? estimate((drawn) => (drawn.predicted - drawn.baseline) / (drawn[top] - drawn.baseline))
      : undefined;
  return {
    means: byVersion((version) => estimate((drawn) => drawn[version])),
    gapClosed: { toNatural: closedTo('natural'), toOracle: closedTo('oracle') },
  };
}

/** Ratings by one listener or of one sentence are alike, so both are drawn afresh (Owen's pigeonhole bootstrap). */
function resampleMeans(trials: readonly Trial[], groupings: Trial[][][]): Means[] {
  const random = createRandom(0);
  return range(resampleCount).map(() => {
    const weights = new Map(trials.map((trial) => [trial, 1]));
    for (const groups of groupings) {
      const counts = drawCounts(groups.length, random);
      groups.forEach((members, index) =>
        members.forEach((trial) => weights.set(trial, (weights.get(trial) ?? 0) * counts[index])),
      );
    }
    return byVersion(
      (version) => sum(weights, ([trial, weight]) => weight * trial[version]) / sum(weights.values()),
    );
  });
}
