import { scaleLinear } from 'd3-scale';
import type { ComponentChildren } from 'preact';
import { raggedRow } from '../../numeric/ragged';
import { contours, rowName } from '../state/corpus';
import { colorOfLabel, labels } from '../state/labels';
import { goTo } from '../state/selection';
import { focus } from '../state/targets';
import { curvePath, semitoneRange } from './contour-chart';

export function Sparkline({ row, color = colorOfLabel(labels.value[row]) }: { row: number; color?: string }) {
  const values = raggedRow(contours.value, row);
  const path = curvePath(values, scaleLinear([2, 42]), scaleLinear(semitoneRange([values]), [20, 2]));
  return (
    <svg class="sparkline" viewBox="0 0 44 22" aria-hidden="true">
      <path d={path} stroke={color} />
    </svg>
  );
}

/** A row in a list: its contour, its name and whatever else is given. A click plays it. */
export function RowButton({
  row,
  onClick = () => goTo(row),
  children,
}: {
  row: number;
  onClick?: () => void;
  children?: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class="list-button"
      aria-current={focus.value === row}
      title={rowName(row)}
      data-repeatable
      onClick={onClick}
    >
      <Sparkline row={row} />
      <span class="name">{rowName(row)}</span>
      {children && <span class="muted aside">{children}</span>}
    </button>
  );
}
