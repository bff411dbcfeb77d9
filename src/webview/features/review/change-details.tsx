import { toSemitones } from '../../../corpus/contours/pitch-scale';
import { parseNumberList } from '../../../formats/number-list';
import { raggedRow } from '../../../numeric/ragged';
import { contours, corpus } from '../../state/corpus';
import { colorOfLabel, labels } from '../../state/labels';
import type { OpenCorpus } from '../../state/page-state';
import { ContourChart } from '../../ui/contour-chart';
import { ChangeTitle } from './change-queue';
import { baseline, changes, type Change } from './state';

export function ChangeDetails({ row }: { row: number }) {
  const own = changes.value.filter((change) => change.row === row);
  const open = corpus.value;
  if (!open || own.length === 0) return null;
  return (
    <section class="stack" aria-label="Changes to this row">
      <span class="muted">Against {baseline.value.title}</span>
      {own.map((change) =>
        change.column === open.contourColumn ? (
          <ContourChange key={change.column} change={change} open={open} />
        ) : (
          <ChangeTitle key={change.column} change={change} />
        ),
      )}
    </section>
  );
}

function ContourChange({ change: { row, old }, open }: { change: Change; open: OpenCorpus }) {
  const { unit, referenceHz } = open.contours;
  const before = valuesOf(old).map((written) => toSemitones(written, unit, referenceHz[row]));
  const curves = [
    { values: before, color: 'currentColor', style: 'dashed' as const },
    { values: raggedRow(contours.value, row), color: colorOfLabel(labels.value[row]) },
  ];
  return (
    <>
      <span>The contour changed; the old one is dashed.</span>
      <ContourChart label="The old and the new contour" curves={curves} />
    </>
  );
}

/** The change may well be the mending of a cell that could not be read. */
function valuesOf(cell: string): number[] {
  try {
    return parseNumberList(cell);
  } catch {
    return [];
  }
}
