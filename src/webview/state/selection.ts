import { batch } from '@preact/signals';
import { counted } from '../../base/display-text';
import { rowName } from './corpus';
import { labels } from './labels';
import { announce } from './notices';
import { current, ports, update } from './store';
import { isShown, selection, targets } from './targets';

const trailLength = 1000;

/** Without a sound. A selection lasts only while the focus stays inside it. */
export function setFocus(row: number, { remember = true } = {}): void {
  const { focus: from, trail, picked } = current();
  update({
    focus: row,
    trail: remember && from !== undefined && from !== row ? [...trail.slice(-trailLength), from] : trail,
    picked: picked.length === 0 || selection.peek().includes(row) ? picked : [],
    shownProposal: undefined,
    highlightedLabel: undefined,
    playThrough: undefined,
  });
}

/** Moves to a row and plays it. */
export function goTo(row: number, { preface = '', remember = true } = {}): void {
  if (current().settings.playOnSelect) void ports.playRow(row);
  batch(() => {
    setFocus(row, { remember });
    announce(`${preface} ${rowName(row)}, ${labels.peek()[row] || 'unlabelled'}.`);
  });
}

export function goBack(): void {
  const { trail } = current();
  const place = trail.findLastIndex(isShown);
  if (place < 0) return;
  update({ trail: trail.slice(0, place) });
  goTo(trail[place], { remember: false });
}

/** Those of the rows that pass the filter. */
export function select(wanted: readonly number[]): void {
  const rows = wanted.filter(isShown);
  const { focus: row, shownProposal } = current();
  const keepsFocus = row !== undefined && rows.includes(row);
  update({
    picked: rows.length > 1 ? rows : [],
    isPickLabelled: false,
    focus: keepsFocus ? row : rows.length === 1 ? rows[0] : undefined,
    shownProposal: keepsFocus ? shownProposal : undefined,
    highlightedLabel: undefined,
    playThrough: undefined,
  });
  const hiddenCount = wanted.length - rows.length;
  announce(
    `${rows.length} selected${hiddenCount > 0 ? `; the filter hides ${counted(hiddenCount, 'other')}` : ''}.`,
  );
}

/**
 * What would be labelled unseen or twice is left out: a row that merely has the focus, and a selection that has
 * been labelled or of which nothing is in sight.
 */
export function addToSelection(rows: readonly number[], isInSight: (row: number) => boolean): void {
  const earlier = selection.peek();
  const startsAfresh = current().isPickLabelled || !earlier.some(isInSight);
  select(startsAfresh ? rows : [...new Set([...earlier, ...rows])]);
}

export function removeFromSelection(rows: readonly number[]): void {
  const [removed, { isPickLabelled }] = [new Set(rows), current()];
  batch(() => {
    select(targets.peek().filter((row) => !removed.has(row)));
    update({ isPickLabelled });
  });
}

export function toggleSelected(row: number): void {
  if (targets.peek().includes(row)) removeFromSelection([row]);
  else select([...targets.peek(), row]);
}

/** Plays the selection from the focus on, until another sound or a move interrupts. */
export async function playThroughSelection(): Promise<void> {
  const [run, rows] = [Symbol(), selection.peek()];
  update({ playThrough: run });
  for (const row of rows.slice(Math.max(0, rows.indexOf(current().focus ?? -1)))) {
    if (!isShown(row)) continue;
    update({ focus: row, shownProposal: undefined });
    if (!(await ports.playRow(row)) || current().playThrough !== run) break;
  }
  if (current().playThrough === run) update({ playThrough: undefined });
}
