import { batch } from '@preact/signals';
import { labelsIn } from './corpus';
import { hiddenValues } from './filter';
import type { ColumnFilter, PageState } from './page-state';
import { current, update } from './store';
import { selection, targets } from './targets';

export function setSearch(search: string): void {
  refilter({ search });
}

export function setFilter(name: string, filter: ColumnFilter | undefined): void {
  const filters = new Map(current().filters);
  if (!filter || ('hidden' in filter && filter.hidden.size === 0)) filters.delete(name);
  else filters.set(name, filter);
  refilter({ filters });
}

export function toggleHidden(name: string, value: string): void {
  const inUse = new Set(labelsIn(name));
  const hidden = new Set(hiddenValues(name));
  const isShownAgain = hidden.delete(value);
  // Names that a rename has left behind go with it.
  setFilter(name, {
    hidden: isShownAgain ? new Set([...hidden].filter((other) => inUse.has(other))) : hidden.add(value),
  });
}

/** For the new name of a hidden label. The old one stays hidden, for an undo. */
export function hideToo(name: string, value: string): void {
  setFilter(name, { hidden: new Set(hiddenValues(name)).add(value) });
}

export function clearFilters(): void {
  refilter({ search: '', filters: new Map() });
}

/** Rows that a filter hides are let go, and do not come back selected when it is lifted. */
function refilter(changes: Partial<Pick<PageState, 'search' | 'filters'>>): void {
  batch(() => {
    update(changes);
    update({ picked: selection.peek() });
    const { focus } = current();
    if (focus !== undefined && !targets.peek().includes(focus)) update({ focus: undefined });
  });
}
