import { ascending, groups, range } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Settled } from '../../base/options';
import { createRandom } from '../../numeric/random';
import { defaultLabelColumn } from '../labels/labels';
import type { Corpus } from '../table/corpus';
import type { CellEdit } from '../table/edits';
import type { sampleOptions } from './sample-options';
import { orderColumnOf } from './sample-order';

export interface SampleRequest extends Settled<typeof sampleOptions> {
  /** The rows to draw from, labelled or not, in place of the usual ones. */
  rows?: readonly number[];
}

/** A sample lives in the corpus: `label_ana` takes the labels, and `label_ana_order` numbers the rows drawn. */
export interface Sample {
  column: string;
  addColumns: string[];
  cells: CellEdit[];
}

/** Draws from the labelled rows, or from all if none is labelled yet, and shuffles them. */
export function drawSample(corpus: Corpus, request: SampleRequest, seed: number): Sample {
  const column = `${request.column}_${request.annotator.trim()}`;
  if (request.annotator.trim() === '' || request.size < 1) {
    throw new InputError("A second opinion needs the annotator's name, and at least one row.");
  }
  if (corpus.table.find(orderColumnOf(column)) >= 0) {
    throw new InputError(`A sample was already drawn for ${column}. Choose another name for a new one.`);
  }
  if (request.column !== defaultLabelColumn) corpus.table.require(request.column);
  if (request.balanceBy !== undefined) corpus.table.require(request.balanceBy);

  const random = createRandom(seed);
  const labels = corpus.labels(request.column);
  const anyLabelled = labels.some((label) => label !== '');
  // In order of key, so that sorting the file does not change the draw.
  const candidates = (
    request.rows ?? range(corpus.rowCount).filter((row) => labels[row] !== '' || !anyLabelled)
  )
    .filter((row) => !corpus.table.data.overlongRows.has(row))
    .sort((a, b) => ascending(corpus.keys[a], corpus.keys[b]));
  const strata = corpus.texts(request.balanceBy ?? 'speaker');
  const drawn = random
    .shuffle(groups(candidates, (row) => strata[row]))
    .flatMap(([, rows]) => random.shuffle(rows).map((row, round) => ({ row, round })))
    .sort((a, b) => a.round - b.round)
    .slice(0, request.size);
  return {
    column,
    addColumns: [column, orderColumnOf(column)],
    cells: random
      .shuffle(drawn)
      .map(({ row }, index) => ({ row, column: orderColumnOf(column), value: `${index + 1}` })),
  };
}
