import { useComputed } from '@preact/signals';
import { raggedRow } from '../../../numeric/ragged';
import { fillGaps, stretchTo } from '../../../numeric/series';
import { contributions } from '../../feature';
import { isInSight } from '../../map/view';
import { contours, hasContours, rowName } from '../../state/corpus';
import { isPlayingThrough, listenThrough, reject } from '../../state/labelling';
import { colorOfLabel, labels } from '../../state/labels';
import { select } from '../../state/selection';
import { focus, selection } from '../../state/targets';
import { Button } from '../../ui/button';
import { ContourChart, type Curve } from '../../ui/contour-chart';
import { counted } from '../../ui/format';

const mostCurves = 120;
const meanPoints = 40;
/** It is checked again on each frame of a pan. */
const mostCheckedForSight = 5000;

export function SelectionCard() {
  const rows = selection.value;
  const row = focus.value;
  const mean = useComputed(() => meanContour(selection.value));
  const curveOf = (shown: number, style: Curve['style']): Curve => ({
    values: raggedRow(contours.value, shown),
    color: colorOfLabel(labels.value[shown]),
    style,
  });
  const sample = rows.filter((_, index) => index % Math.ceil(rows.length / mostCurves) === 0);
  const curves: Curve[] = [
    ...sample.map((shown) => curveOf(shown, 'faint')),
    { values: mean.value, color: 'var(--vscode-editor-foreground)' },
    ...(row === undefined ? [] : [curveOf(row, 'main')]),
  ];
  return (
    <section class="item-card" aria-label="Selected contours">
      <div class="row">
        <strong class="name">{counted(rows.length, 'contour')} selected</strong>
        <Button icon="close" title="Deselect" shortcut="Escape" onClick={() => select([])} />
      </div>
      <div class="name muted info">
        {row === undefined ? <Remark /> : `${rows.indexOf(row) + 1}: ${rowName(row)}`}
      </div>
      {hasContours.value && <ContourChart label="The selected contours and their mean" curves={curves} />}
      <div class="row">
        <Button icon={isPlayingThrough.value ? 'debug-stop' : 'play'} shortcut="P" onClick={listenThrough}>
          {isPlayingThrough.value ? 'Stop' : 'Listen'}
        </Button>
        <span class="spacer" />
        <Button
          icon="remove"
          title="Take this one out of the selection"
          shortcut="R"
          disabled={row === undefined}
          onClick={reject}
        />
        {contributions('SelectionTools').map((Tools) => (
          <Tools />
        ))}
      </div>
    </section>
  );
}

function Remark() {
  const rows = selection.value;
  if (!hasContours.value) return null;
  const count = rows.length > mostCheckedForSight ? 0 : rows.filter((row) => !isInSight(row)).length;
  return (
    <>{count > 0 ? `Out of sight: ${count.toLocaleString('en')} of them.` : 'The bold line is their mean.'}</>
  );
}

function meanContour(rows: readonly number[]): Float32Array {
  const sums = new Float32Array(meanPoints);
  let count = 0;
  for (const row of rows) {
    const values = stretchTo(fillGaps(raggedRow(contours.value, row)), meanPoints);
    if (Number.isNaN(values[0])) continue;
    for (let point = 0; point < meanPoints; point++) sums[point] += values[point];
    count++;
  }
  return sums.map((sum) => sum / count);
}
