import { InputError } from '../../base/errors';
import { foldName } from '../../formats/fold-name';
import { contourColumnNames, durationColumnNames, type Corpus } from '../table/corpus';

export function assertTakesLabels(corpus: Corpus, column: string): void {
  if ([...corpus.keyColumns, ...contourColumnNames, ...durationColumnNames].includes(foldName(column)))
    throw new InputError(`"${column}" holds each row's key or contour, so it cannot take a label.`);
}
