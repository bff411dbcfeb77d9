import { cross, range } from 'd3-array';
import { lab, rgb, type LabColor } from 'd3-color';

export const unlabelledColor = '#8c8c8c';

/** Okabe and Ito's colours for colour-blind readers. Each shows on white and on black. */
const palette = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9'];
/** Nobody tells more apart, so further colours repeat. */
const mostDistinct = 64;
/** In CIELAB. A colour of the palette that is nearer than this to one in use is passed over. */
const leastDistance = 30;

let candidates: LabColor[] | undefined;

/** `count` colours, each as far as can be from grey, from those in use and from each other. */
export function distinctColors(count: number, inUse: readonly string[]): string[] {
  if (count === 0) return [];
  const used = [...new Set([unlabelledColor, ...inUse])].slice(0, mostDistinct).map((color) => lab(color));
  const isApart = (color: string): boolean =>
    used.every((other) => distance(lab(color), other) >= leastDistance);
  const colors = palette.filter(isApart).slice(0, count);
  if (colors.length === count) return colors;

  const pool = (candidates ??= readableColors());
  const gaps = pool.map(() => Infinity);
  const note = (color: LabColor): void =>
    pool.forEach((other, index) => (gaps[index] = Math.min(gaps[index], distance(color, other))));
  [...used, ...colors.map((color) => lab(color))].forEach(note);
  while (colors.length < Math.min(count, mostDistinct)) {
    const farthest = pool[gaps.indexOf(Math.max(...gaps))];
    colors.push(farthest.formatHex());
    note(farthest);
  }
  return range(count).map((index) => colors[index % colors.length]);
}

/** Neither so dark nor so light as to vanish in a theme, and not garish. */
function readableColors(): LabColor[] {
  const levels = range(0, 256, 17);
  return cross(cross(levels, levels), levels, ([red, green], blue) => lab(rgb(red, green, blue))).filter(
    ({ l, a, b }) => l >= 38 && l <= 76 && Math.hypot(a, b) >= 20 && Math.hypot(a, b) <= 85,
  );
}

function distance(one: LabColor, other: LabColor): number {
  return Math.hypot(one.l - other.l, one.a - other.a, one.b - other.b);
}
