import { group, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import {
  disputedRows,
  majorityLabel,
  measureAgreement,
  type Agreement,
  type Rater,
} from '../../corpus/compare/agreement';
import { loadVersion } from '../../corpus/compare/load-version';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import type { CellEdit } from '../../corpus/table/edits';
import { counterparts } from '../../corpus/keys/counterparts';
import { assertTakesLabels } from '../../corpus/labels/target';
import { orderColumnOf, sampledOpinions, sampledRows } from '../../corpus/raters/sample-order';
import { foldName } from '../../formats/fold-name';

/** A column of the corpus or, with `other`, of another file or revision. */
export interface RaterSource {
  name: string;
  column: string;
  other?: CorpusSource;
}

export interface RatersInput {
  corpus: CorpusSource;
  raters: RaterSource[];
}

export interface AgreementResult {
  agreement: Agreement;
  /** The rows that the raters disagree on, with each one's label. */
  disputes: { row: number; labels: string[] }[];
  /** Groups of labels that count as different, and differ only in case, spaces or Unicode form. */
  similarLabels: string[][];
}

export async function compareRaters(input: RatersInput, context: JobContext): Promise<AgreementResult> {
  const { raters } = await loadRaters(input, context);
  const agreement = measureAgreement(raters);
  const spellings = group(
    agreement.labels.map(({ label }) => label),
    foldName,
  );
  return {
    agreement,
    disputes: disputedRows(raters).map((row) => ({ row, labels: raters.map(({ labels }) => labels[row]) })),
    similarLabels: [...spellings.values()].filter((labels) => labels.length > 1),
  };
}

/**
 * Fills the empty cells of `into`, so that what was already adjudicated stays. Ties stay empty, and with
 * `unanimousOnly` so does every dispute. So do the rows that are `waiting` for a rater, who may yet disagree.
 */
export async function voteByMajority(
  input: RatersInput & { into: string; unanimousOnly?: boolean },
  context: JobContext,
): Promise<{ cells: CellEdit[]; undecided: number[]; waiting: number[] }> {
  const { corpus, raters, waiting } = await loadRaters(input, context);
  assertFurtherColumn(input.into, input.raters);
  assertTakesLabels(corpus, input.into);
  const decided = corpus.labels(input.into);
  const disputed = new Set(disputedRows(raters));
  const open = range(corpus.rowCount).filter(
    (row) => decided[row] === '' && !corpus.table.data.overlongRows.has(row),
  );
  const votes = open
    .filter((row) => !waiting.has(row))
    .map((row) => ({
      row,
      column: input.into,
      value: input.unanimousOnly && disputed.has(row) ? '' : majorityLabel(raters, row),
    }));
  return {
    cells: votes.filter(({ value }) => value !== ''),
    undecided: votes.filter(({ row, value }) => value === '' && disputed.has(row)).map(({ row }) => row),
    waiting: open.filter((row) => waiting.has(row)),
  };
}

function assertFurtherColumn(column: string, raters: readonly RaterSource[]): void {
  if (
    column.trim() === '' ||
    raters.some((rater) => !rater.other && foldName(rater.column) === foldName(column))
  ) {
    throw new InputError("Name a further column for the result: the raters' own are left as they are.");
  }
}

async function loadRaters(
  input: RatersInput,
  { files }: JobContext,
): Promise<{ corpus: Corpus; raters: Rater[]; waiting: Set<number> }> {
  if (new Set(input.raters.map(({ name }) => name)).size < Math.max(2, input.raters.length)) {
    throw new InputError('Agreement needs two or more different columns, files or revisions.');
  }
  const corpus = await loadCorpus(files, input.corpus);
  const raters: Rater[] = [];
  const sampled = new Set<number>();
  const waiting = new Set<number>();
  for (const { name, column, other } of input.raters) {
    const source = other ? await loadVersion(files, other, corpus) : corpus;
    source.table.require(column);
    const rows = other && counterparts(corpus, source);
    const inOrder = (cells: string[]): string[] =>
      rows ? Array.from(rows, (row) => cells[row] ?? '') : cells;
    const labels = inOrder(source.labels(column));
    raters.push({ name, labels });
    for (const row of sampledRows(inOrder(source.texts(orderColumnOf(column))))) {
      sampled.add(row);
      if (labels[row] === '') waiting.add(row);
    }
  }
  // A sample can be drawn before the first annotator has begun.
  const subjects = sampledOpinions(corpus.table.columns).map(({ subject }) => foldName(subject));
  input.raters.forEach(({ column, other }, index) => {
    if (other || !subjects.includes(foldName(column))) return;
    for (const row of sampled) if (raters[index].labels[row] === '') waiting.add(row);
  });
  return { corpus, raters, waiting };
}
