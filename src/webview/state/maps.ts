import { computed } from '@preact/signals';
import type { Positions } from '../../corpus/maps/files';
import type { MapTab } from '../../protocol/messages';
import { rowCount } from './corpus';
import { preference } from './preferences';
import { current, field, update } from './store';

export const tabs = field('tabs');
export const positionsByMap = field('positionsByMap');
export const chosenMap = preference('map', '');

export const activeTab = computed(
  () =>
    tabs.value.find(({ name }) => name === chosenMap.value) ?? tabs.value.at(chosenMap.value === '' ? 0 : -1),
);

export const isMakingMap = computed(() => tabs.value.some(({ progress }) => progress !== undefined));

let lastShown: Positions | undefined;

/** Until a new map has its first picture, the one before it stays. */
export const positions = computed(() => {
  const latest = positionsByMap.value.get(activeTab.value?.name ?? '') ?? (activeTab.value && lastShown);
  lastShown = latest?.length === 2 * rowCount.value ? latest : undefined;
  return lastShown;
});

export function stepThroughMaps(step: number): void {
  const index = tabs.value.findIndex((tab) => tab === activeTab.value);
  chosenMap.value = tabs.value.at((index + step) % tabs.value.length)?.name ?? '';
}

export function showTabs(next: readonly MapTab[]): void {
  const kept = [...current().positionsByMap].filter(([name]) => next.some((tab) => tab.name === name));
  update({ tabs: next, positionsByMap: new Map(kept) });
}

/** A map that comes back from its file, rounded, is still the same map, and is not measured or drawn again. */
export function showPositions(name: string, next: Positions): void {
  const shown = positionsByMap.value.get(name);
  const isSame = (value: number, at: number): boolean =>
    Number.isNaN(value) ? Number.isNaN(next[at]) : Math.abs(value - next[at]) <= 1e-5 * Math.abs(value);
  if (shown?.length !== next.length || !shown.every(isSame))
    update({ positionsByMap: new Map(positionsByMap.value).set(name, next) });
}
