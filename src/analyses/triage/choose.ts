import { group, least, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Settled } from '../../base/options';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import type { CellEdit } from '../../corpus/table/edits';
import { definitionsFor } from '../../corpus/labels/columns';
import type { LabelDefinition } from '../../corpus/labels/definition';
import { readLabelSet } from '../../corpus/labels/label-set';
import { defaultLabelColumn } from '../../corpus/labels/labels';
import { drawSample } from '../../corpus/raters/second-opinion';
import { assignToCentres, refineCentres, spreadCentres } from '../../numeric/k-means';
import { createRandom } from '../../numeric/random';
import { opinionColumns, usableRows } from './columns';
import { speakingStyleOf } from './likeness';
import type { chooseOptions } from './options';
import { isScoredByModel } from './scored-by';

const mostCandidates = 3000;
const clusterRounds = 10;
const arousalLabels: LabelDefinition[] = [
  { label: 'low', key: '1', description: 'Calm, bored or sad throughout' },
  { label: 'high', key: '2', description: 'Excited, angry or afraid at some point' },
].map((definition) => ({ ...definition, color: '', column: defaultLabelColumn }));

export interface Choice {
  rows: number[];
  /** Each annotator's column of labels. */
  columns: string[];
  addColumns: string[];
  cells: CellEdit[];
  /** What annotators are to choose from, if the corpus has no labels yet. */
  labels: LabelDefinition[];
}

/** Gives each annotator the same segments as a second-opinion sample, in an order of their own. */
export async function chooseSegments(
  input: Settled<typeof chooseOptions> & { corpus: CorpusSource },
  context: JobContext,
): Promise<Choice> {
  const corpus = await loadCorpus(context.files, input.corpus);
  const rows = await chooseRows(corpus, input.count, context);
  if (rows.length === 0) throw new InputError(`${corpus.path} has no unlabelled segment left to choose.`);
  const samples = [...new Set(input.annotators)].map((annotator, index) =>
    drawSample(
      corpus,
      { column: defaultLabelColumn, annotator, size: rows.length, rows },
      context.seed + index,
    ),
  );
  const hasLabels =
    definitionsFor(await readLabelSet(context.files, corpus.path), defaultLabelColumn).length > 0 ||
    corpus.labels().some(Boolean);
  return {
    rows,
    labels: hasLabels ? [] : arousalLabels,
    columns: samples.map(({ column }) => column),
    addColumns: samples.flatMap(({ addColumns }) => addColumns),
    cells: samples.flatMap(({ cells }) => cells),
  };
}

/**
 * The unlabelled segments whose labels would tell most: clusters of manner cover the kinds of speech that the
 * corpus has, and from each comes the segment whose present score is most in doubt.
 */
export async function chooseRows(corpus: Corpus, count: number, context: JobContext): Promise<number[]> {
  const random = createRandom(context.seed);
  const labels = opinionColumns(corpus).map((column) => corpus.labels(column));
  const open = usableRows(corpus).filter((row) => labels.every((cells) => cells[row] === ''));
  if (open.length <= count) return open;

  const arousal = corpus.table.find('arousal');
  const scoreOf = (row: number): number => corpus.table.number(row, arousal);
  // Excited speech is rare, so the highest scores are candidates whatever the draw.
  const ranked = open.sort((a, b) => scoreOf(b) - scoreOf(a) || 0);
  const rows = [
    ...ranked.slice(0, mostCandidates / 3),
    ...random.shuffle(ranked.slice(mostCandidates / 3)),
  ].slice(0, Math.max(mostCandidates, count));
  const manner = await speakingStyleOf(corpus, rows, context);
  const centres = refineCentres(manner, spreadCentres(manner, count, random), clusterRounds);
  const { clusters, squaredDistances } = assignToCentres(manner, centres);
  const byModel = isScoredByModel(corpus);
  // The rule's half is the recording's baseline, not a doubt, so there the most typical segment is taken.
  const cost = (at: number): number =>
    byModel ? Math.abs(scoreOf(rows[at]) - 0.5) || 0 : squaredDistances[at];
  return Array.from(
    group(range(rows.length), (at) => clusters[at]).values(),
    (members) => rows[least(members, cost) ?? members[0]],
  ).sort((a, b) => a - b);
}
