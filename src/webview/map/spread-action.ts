import { effect } from '@preact/signals';
import { generation } from '../state/corpus';
import { activeTab } from '../state/maps';
import { inform } from '../state/notices';
import { select } from '../state/selection';
import { focus, selection } from '../state/targets';
import { glyphSize } from './glyphs';
import { rowsNear } from './picking';
import { spreadRows } from './spread';
import { screenPoint, transform } from './view';

const mostSpread = 400;

/** Pulls apart the selection or, with only a focus, the contours that overlap it. */
export function toggleSpread(): void {
  if (spreadRows.value) return void (spreadRows.value = undefined);
  const { width } = glyphSize.value;
  if (selection.value.length === 0 && focus.value !== undefined)
    select(rowsNear(screenPoint(focus.value), width));
  const rows = selection.value;
  if (rows.length === 0) inform('No contours are stacked here.');
  else if (rows.length > mostSpread) inform(`Select at most ${mostSpread} contours to spread apart.`);
  else spreadRows.value = { rows, cellSize: (1.5 * width) / transform.value.k };
}

/** Rows go back to their places when they are let go, or the map changes. */
export function endSpreadsInTime(): void {
  effect(() => void (selection.value.length === 0 && (spreadRows.value = undefined)));
  for (const state of [generation, activeTab]) state.subscribe(() => (spreadRows.value = undefined));
}
