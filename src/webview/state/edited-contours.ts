import type { CorpusView } from '../../analyses/open/corpus-view';
import { toSemitones } from '../../corpus/contours/pitch-scale';
import type { CellEdit } from '../../corpus/table/edits';
import { parseNumberList } from '../../formats/number-list';
import { raggedCount, raggedFrom, raggedRow, type Ragged } from '../../numeric/ragged';

export function withEditedContours(
  semitones: Ragged,
  { unit, referenceHz }: CorpusView['contours'],
  edits: readonly CellEdit[],
): Ragged {
  const lists: ArrayLike<number>[] = Array.from({ length: raggedCount(semitones) }, (_, row) =>
    raggedRow(semitones, row),
  );
  for (const { row, value } of edits) {
    lists[row] = parseNumberList(value).map((written) => toSemitones(written, unit, referenceHz[row]));
  }
  return raggedFrom(lists);
}
