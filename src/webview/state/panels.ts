import type { VNode } from 'preact';
import type { Panel } from './page-state';
import { current, field, update } from './store';

export const openPanels = field('openPanels');
export const dialog = field('dialog');

export function isOpen(panel: Panel): boolean {
  return openPanels.value[panel.place] === panel;
}

export function openPanel(panel: Panel): void {
  update({ openPanels: { ...current().openPanels, [panel.place]: panel } });
}

export function closePanel(place: Panel['place']): void {
  update({ openPanels: { ...current().openPanels, [place]: undefined } });
}

export function togglePanel(panel: Panel): void {
  if (isOpen(panel)) closePanel(panel.place);
  else openPanel(panel);
}

/** `content` is a `<Dialog>`. */
export function showDialog(content: VNode): void {
  update({ dialog: content });
}

export function closeDialog(): void {
  update({ dialog: undefined });
}
