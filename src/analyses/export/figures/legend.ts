import { max } from 'd3-array';
import type { FigureColoring, LabelGroup } from '../subject';
import { element, lineHeight, pageWidth, shorten, stroke, text, textWidth } from './svg';

const mostEntries = 60;
const margin = 8;
const swatchWidth = 12;
const gap = 5;
const stopWidth = 4;

/** Columns across the page, from `top` down. */
export function drawLegend(groups: readonly LabelGroup[], top: number): { parts: string[]; bottom: number } {
  const room = pageWidth - 2 * margin;
  const entries = groups
    .slice(0, mostEntries)
    .map(({ name, color, rows }) => ({ color, caption: `${shorten(name, room / 2 - 60)} (${rows.length})` }));
  if (groups.length > mostEntries)
    entries.push({ color: 'none', caption: `and ${groups.length - mostEntries} more` });
  const entryWidth = swatchWidth + 2 * gap + (max(entries, ({ caption }) => textWidth(caption)) ?? 0);
  if (entries.length === 0) return { parts: [], bottom: top + margin };
  const down = Math.ceil(entries.length / Math.max(1, Math.floor(room / entryWidth)));
  const columnWidth = Math.min(room / Math.ceil(entries.length / down), 1.5 * entryWidth);

  const parts = entries.flatMap(({ color, caption }, index) => {
    const [x, y] = [margin + Math.floor(index / down) * columnWidth, top + ((index % down) + 1) * lineHeight];
    return [stroke(`M${x} ${y - 2.8}h${swatchWidth}`, color, 2.2), text(caption, x + swatchWidth + gap, y)];
  });
  return { parts, bottom: top + down * lineHeight + margin };
}

/** For a column of numbers. */
export function drawRamp(
  { min, max: highest, stops }: Required<FigureColoring>['scale'],
  top: number,
): { parts: string[]; bottom: number } {
  const [low, high] = [min, highest].map((value) => String(Number(value.toPrecision(3))));
  const [x, y] = [margin + textWidth(low) + gap, top + lineHeight];
  const ramp = stops.map((fill, stop) =>
    element('rect', { x: x + stop * stopWidth, y: y - 6, width: stopWidth + 0.2, height: 6, fill }),
  );
  return {
    parts: [text(low, margin, y), ...ramp, text(high, x + stops.length * stopWidth + gap, y)],
    bottom: y + margin,
  };
}
