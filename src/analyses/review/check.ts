import type { JobContext } from '../../base/job';
import type { Problem } from '../../base/problem';
import { corpusProblems } from '../../corpus/table/check';
import type { ContourUnit } from '../../corpus/contours/pitch-scale';
import { contourColumnNames, loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import { readLabelSet } from '../../corpus/labels/label-set';
import { countLabels } from '../../corpus/labels/labels';
import { countEmptiedLabels } from '../../corpus/labels/missing';
import { recordingProblems } from './check-recordings';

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
    ...(input.audio ? await recordingProblems(corpus, context) : []),
  ];
  return {
    rows: corpus.rowCount,
    labels: countLabels(corpus.labels()),
    emptiedLabels: countEmptiedLabels(corpus.table),
    unit: corpus.table.find(...contourColumnNames) < 0 ? undefined : corpus.contours.unit,
    problems: problems.sort((a, b) => a.line - b.line),
  };
}
