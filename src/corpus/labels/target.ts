import { InputError } from '../../base/errors';
import { foldName } from '../../formats/fold-name';
import { isContourPart } from '../table/column-roles';
import type { Corpus } from '../table/corpus';

export function assertTakesLabels(corpus: Pick<Corpus, 'keyColumns'>, column: string): void {
  if (corpus.keyColumns.includes(foldName(column)) || isContourPart(column))
    throw new InputError(`"${column}" holds each row's key or contour, so it cannot take a label.`);
}
