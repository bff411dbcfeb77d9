// The ratings of a MUSHRA test (ITU-R BS.1534): their file, and what they show.
import { group, mean, quantile, range, sum } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import type { CorpusSource } from '../../corpus/table/corpus';
import { applyEdits } from '../../corpus/table/edits';
import { parseTable, readTable, tableProblems } from '../../formats/csv/read';
import type { Table } from '../../formats/csv/table';
import { formatTable } from '../../formats/csv/write';
import { foldName } from '../../formats/fold-name';
import { createRandom } from '../../numeric/random';
import { byVersion, versions, type Version } from './settings';

/** One listener's ratings of one sentence, from 0 to 100. */
export interface Trial extends Record<Version, number> {
  listener: string;
  sentence: string;
}

export interface Estimate {
  value: number;
  /** 95%. Undefined with too few sentences. */
  interval?: [number, number];
}

export interface RatingSummary {
  trials: number;
  listeners: number;
  means: Record<Version, Estimate>;
  /** The share of the way from the baseline that the predicted version goes. Undefined if there is no gap. */
  gapClosed: { toNatural?: Estimate; toOracle?: Estimate };
  /** Those who often missed the hidden reference. Their ratings are counted all the same. */
  doubtfulListeners: string[];
}

const columns = ['listener', 'sentence', ...versions] as const;
const resamples = 2000;
const fewestSentences = 3;
/** The standard's screening: the reference is rated under 90 in over 15% of the trials. */
const [leastReferenceRating, mostMissedShare] = [90, 0.15];

function ratingsPath({ path }: CorpusSource): string {
  return `${path.replace(/\.[ct]sv$/i, '')}.ratings.csv`;
}

/** Adds a row to the ratings beside a corpus. */
export async function saveTrial(
  { corpus, trial }: { corpus: CorpusSource; trial: Trial },
  { files }: JobContext,
): Promise<void> {
  const path = ratingsPath(corpus);
  const table = (await files.stat(path))?.size
    ? await readTable(files, path, columns)
    : parseTable(Buffer.from(formatTable(columns, [])), path);
  table.require('listener');
  const values = Object.fromEntries(columns.map((column) => [column, String(trial[column])]));
  await files.write(path, applyEdits(table, { addRows: [{ values }] }));
}

export async function ratingsOfCorpus(
  { corpus }: { corpus: CorpusSource },
  context: JobContext,
): Promise<RatingSummary> {
  const path = ratingsPath(corpus);
  if (!(await context.files.stat(path))) throw new InputError('Nobody has taken the test yet.');
  return summariseRatings({ paths: [path] }, context);
}

export async function summariseRatings(
  { paths }: { paths: string[] },
  { files }: JobContext,
): Promise<RatingSummary> {
  const trials = (await Promise.all(paths.map((path) => readTrials(files, path)))).flat();
  if (trials.length === 0) throw new InputError(`There are no ratings in ${paths.join(', ')}.`);
  return summarise(trials);
}

async function readTrials(files: Files, path: string): Promise<Trial[]> {
  const table = await readTable(files, path, columns);
  // A decimal comma makes a row too long, and would move its ratings to other versions.
  const problem = tableProblems(table).at(0);
  if (problem) throw new InputError(`${path}, line ${problem.line}: ${problem.message}`);
  return range(table.rowCount).map((row) => ({
    listener: nameIn(table, row, 'listener'),
    sentence: nameIn(table, row, 'sentence'),
    ...byVersion((version) => ratingIn(table, row, version)),
  }));
}

function nameIn(table: Table, row: number, column: string): string {
  const name = table.cell(row, table.require(column)).trim();
  if (name === '') throw new InputError(`${table.place(row)}: the ${column} is not named.`);
  return name;
}

function ratingIn(table: Table, row: number, version: Version): number {
  const rating = table.number(row, table.require(version));
  if (rating >= 0 && rating <= 100) return rating;
  throw new InputError(`${table.place(row)}: the rating of ${version} is not a number from 0 to 100.`);
}

function summarise(trials: readonly Trial[]): RatingSummary {
  const byListener = [...group(trials, ({ listener }) => foldName(listener)).values()];
  const bySentence = [...group(trials, ({ sentence }) => sentence).values()];
  const means = byVersion((version) => mean(trials, (trial) => trial[version]) ?? NaN);
  const draws = bySentence.length < fewestSentences ? [] : resampleMeans(trials, [byListener, bySentence]);
  const estimate = (statistic: (means: Record<Version, number>) => number): Estimate => {
    const [low, high] = [0.025, 0.975].map((share) => quantile(draws, share, statistic) ?? NaN);
    return { value: statistic(means), interval: Number.isFinite(low + high) ? [low, high] : undefined };
  };
  const closedTo = (top: Version): Estimate | undefined =>
    means[top] > means.baseline
      ? estimate((drawn) => (drawn.predicted - drawn.baseline) / (drawn[top] - drawn.baseline))
      : undefined;
  const missesOften = (own: Trial[]): boolean =>
    sum(own, ({ natural }) => Number(natural < leastReferenceRating)) > mostMissedShare * own.length;
  return {
    trials: trials.length,
    listeners: byListener.length,
    means: byVersion((version) => estimate((drawn) => drawn[version])),
    gapClosed: { toNatural: closedTo('natural'), toOracle: closedTo('oracle') },
    doubtfulListeners: byListener.filter(missesOften).map(([{ listener }]) => listener),
  };
}

/** Ratings by one listener or of one sentence are alike, so both are drawn afresh (Owen's pigeonhole bootstrap). */
function resampleMeans(trials: readonly Trial[], groupings: Trial[][][]): Record<Version, number>[] {
  const random = createRandom(0);
  return range(resamples).map(() => {
    const weights = new Map(trials.map((trial) => [trial, 1]));
    for (const groups of groupings) {
      const counts = groups.map(() => 0);
      groups.forEach(() => counts[random.below(groups.length)]++);
      groups.forEach((members, index) =>
        members.forEach((trial) => weights.set(trial, (weights.get(trial) ?? 0) * counts[index])),
      );
    }
    return byVersion(
      (version) => sum(weights, ([trial, weight]) => weight * trial[version]) / sum(weights.values()),
    );
  });
}
