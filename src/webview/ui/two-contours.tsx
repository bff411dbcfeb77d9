import { toSemitones } from '../../corpus/contours/pitch-scale';
import { parseNumberList } from '../../formats/number-list';
import { raggedRow } from '../../numeric/ragged';
import { contours, corpus } from '../state/corpus';
import { colorOfLabel, labels } from '../state/labels';
import { ContourChart } from './contour-chart';

/** A row's contour, over the one that another version's cell holds. */
export function TwoContours({ row, dashed, label }: { row: number; dashed: string; label: string }) {
  if (!corpus.value) return null;
  const { unit, referenceHz } = corpus.value.contours;
  const other = valuesOf(dashed).map((written) => toSemitones(written, unit, referenceHz[row]));
  const curves = [
    { values: other, color: 'currentColor', style: 'dashed' as const },
    { values: raggedRow(contours.value, row), color: colorOfLabel(labels.value[row]) },
  ];
  return <ContourChart label={label} curves={curves} />;
}

/** The difference may well be the mending of a cell that could not be read. */
function valuesOf(cell: string): number[] {
  try {
    return parseNumberList(cell);
  } catch {
    return [];
  }
}
