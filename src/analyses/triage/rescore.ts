import { range } from 'd3-array';
import type { JobContext } from '../../base/job';
import { defineTask, runAll } from '../../base/pool';
import { rowCheckColumn } from '../../corpus/contours/checksum';
import { loadCorpus, type CorpusSource } from '../../corpus/table/corpus';
import type { CellEdit } from '../../corpus/table/edits';
import { trackWidely } from '../../learn/features/statistics';
import { LinkedRows } from '../../speech/rows/linked-rows';
import { assertScoresAreOurs, scoreCells } from './columns';
import { isAsWritten, segmentCheck } from './earlier';
import { locateRows, soundAt, type RowPlace } from './features';
import { loadScoring, type ModelChoice } from './recording';
import { recordScoringModel, scoredByCell } from './scored-by';
import { segmentMeasure, type Scoring } from './segment';

const scoreRowTask = defineTask(
  'triage.scoreRow',
  async ({ place, scoring, scoredBy }: { place: RowPlace; scoring: Scoring; scoredBy: string }, services) => {
    const sound = await soundAt(place, services);
    const segment = await segmentMeasure(scoring, services)(
      sound,
      trackWidely(sound),
      place.stretch?.startSeconds ?? 0,
    );
    return scoreCells(segment, scoredBy);
  },
);

/** New scores for the rows that a corpus has, from a model. */
export async function scoreCorpus(
  input: ModelChoice & { corpus: CorpusSource; model: string },
  context: JobContext,
): Promise<CellEdit[]> {
  const corpus = await loadCorpus(context.files, input.corpus);
  assertScoresAreOurs(corpus);
  const scoring = await loadScoring(input, context);
  const scoredBy = scoredByCell(corpus.path, input.model);
  const rows = range(corpus.rowCount).filter((row) => !corpus.table.data.overlongRows.has(row));
  const inputs = (await locateRows(corpus, rows, context)).map((place) => ({ place, scoring, scoredBy }));
  const scored = await runAll(context.pool, scoreRowTask, inputs, (fraction) =>
    context.progress(fraction, 'Scoring segments'),
  );
  await recordScoringModel(context.files, corpus.path, input.model);
  const linked = new LinkedRows(corpus, []);
  return rows.flatMap((row, index) => {
    const cells: Record<string, string> = scored[index];
    // New scores are no change by the user.
    if (isAsWritten(linked, row))
      cells[rowCheckColumn] = segmentCheck((column) => cells[column] ?? linked.cell(row, column));
    return Object.entries(cells).map(([column, value]) => ({ row, column, value }));
  });
}
