import { InputError } from '../../base/errors';
import { missingMark } from '../../formats/csv/table';
import { foldName } from '../../formats/fold-name';
import { orderColumnOf, sampledOpinions } from '../raters/sample-order';
import { isContourPart } from '../table/column-roles';
import type { Corpus } from '../table/corpus';

export function assertTakesLabels(corpus: Pick<Corpus, 'keyColumns' | 'table'>, column: string): void {
  if (
    sampledOpinions(corpus.table.columns).some(
      ({ opinion }) => foldName(orderColumnOf(opinion)) === foldName(column),
    )
  )
    throw new InputError(`"${column}" numbers the rows of a sample, so it cannot take a label.`);
  if (corpus.keyColumns.includes(foldName(column)) || isContourPart(column))
    throw new InputError(`"${column}" holds each row's key or contour, so it cannot take a label.`);
}

/** A label that would be read back as empty must not be written without a word. */
export function assertStaysLabel(corpus: Pick<Corpus, 'labelIn'>, column: string, label: string): void {
  if (label === missingMark && corpus.labelIn(label, column) === '')
    throw new InputError(
      'NA stands for an empty cell, as in R. To use it as a label, list it in labels.csv.',
    );
}
