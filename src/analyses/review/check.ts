import { group, range } from 'd3-array';
import { isInputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Problem } from '../../base/problem';
import { corpusProblems } from '../../corpus/table/check';
import type { ContourUnit } from '../../corpus/contours/pitch-scale';
import { contourColumnNames, loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { readLabelSet } from '../../corpus/labels/label-set';
import { countLabels } from '../../corpus/labels/labels';
import { countEmptiedLabels } from '../../corpus/labels/missing';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { problemAt } from '../../formats/csv/read';

export interface CheckResult {
  rows: number;
  labels: Map<string, number>;
  /** How many labels are `NA` in the file, and read as empty. */
  emptiedLabels: number;
  /** Of the pitch values, if the corpus has any. */
  unit?: ContourUnit;
  problems: Problem[];
}

export async function checkCorpus(
  input: { corpus: CorpusSource; audio: boolean },
  context: JobContext,
): Promise<CheckResult> {
  const corpus = await loadCorpus(context.files, input.corpus);
  const problems = [
    ...corpusProblems(corpus, await readLabelSet(context.files, corpus.path)),
    ...(input.audio ? await audioProblems(corpus, context) : []),
  ];
  return {
    rows: corpus.rowCount,
    labels: countLabels(corpus.labels()),
    emptiedLabels: countEmptiedLabels(corpus.table),
    unit: corpus.table.find(...contourColumnNames) < 0 ? undefined : corpus.contours.unit,
    problems: problems.sort((a, b) => a.line - b.line),
  };
}

/** One for each recording that cannot be found, on the first row that names it. */
async function audioProblems(corpus: Corpus, { files, progress }: JobContext): Promise<Problem[]> {
  const index = await RecordingIndex.ofCorpus(files, corpus.path);
  const problems: Problem[] = [];
  for (const [file, [row]] of group(range(corpus.rowCount), (row) => corpus.files[row])) {
    if (file === '') continue;
    progress(row / corpus.rowCount, 'Looking for recordings');
    try {
      // The first message lists every place that was tried, which need not be said again.
      if (await (problems.length === 0 ? index.require(file) : index.find(file))) continue;
      problems.push(problemAt(corpus.table, row, 'missing-audio', `Cannot find the recording of ${file}.`));
    } catch (error) {
      if (!isInputError(error)) throw error;
      problems.push(problemAt(corpus.table, row, 'missing-audio', error.message));
    }
  }
  return problems;
}
