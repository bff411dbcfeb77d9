import { computed, signal } from '@preact/signals';
import { createRandom } from '../../numeric/random';
import { coloring, highlighted } from '../state/coloring';
import { rowCount } from '../state/corpus';
import { passes } from '../state/filter';
import { selection } from '../state/targets';
import { mixColors, packColor } from './packed-color';

/** Of 256. */
const fadedInk = 64;
const filteredInk = 20;

export interface Theme {
  background: string;
  highContrast: boolean;
}

export const theme = signal<Theme>({ background: '#ffffff', highContrast: false });

/** 2 for rows in front, 1 for those outside the selection, 0 for those filtered out. */
export const prominence = computed(() => {
  const inFront = selection.value.length > 0 ? selection.value : highlighted.value;
  const levels = new Uint8Array(rowCount.value).fill(inFront ? 1 : 2);
  inFront?.forEach((row) => (levels[row] = 2));
  passes.value?.forEach((passing, row) => (levels[row] *= passing));
  return levels;
});

export const rowColors = computed(() => {
  const { colorOf } = coloring.value;
  const levels = prominence.value;
  const background = packColor(theme.value.background);
  const ink = [filteredInk, fadedInk * (theme.value.highContrast ? 1.5 : 1), 256];
  const colors = new Uint32Array(levels.length);
  for (let row = 0; row < colors.length; row++)
    colors[row] = mixColors(background, packColor(colorOf(row)), ink[levels[row]]);
  return colors;
});

/** Fixed and shuffled: a corpus sorted by label must not bury one label under another. */
export const drawingOrder = computed(() =>
  createRandom(0).shuffle(Uint32Array.from({ length: rowCount.value }, (_, row) => row)),
);

export function followTheme(): () => void {
  const read = (): void => {
    const background = getComputedStyle(document.body).backgroundColor;
    theme.value = { background, highContrast: document.body.classList.contains('vscode-high-contrast') };
  };
  const observer = new MutationObserver(read);
  observer.observe(document.documentElement, { attributeFilter: ['style'] });
  observer.observe(document.body, { attributeFilter: ['class'] });
  read();
  return () => observer.disconnect();
}
