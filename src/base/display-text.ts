/** "1 row", "2 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // The first use of a locale loads its data, which takes a short command a twentieth of its time.
  const digits = Number.isInteger(count)
    ? String(count).replace(/\B(?=(\d{3})+$)/g, ',')
    : count.toLocaleString('en');
  return `${digits} ${count === 1 ? noun : plural}`;
}

/** One line, with no character that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function shownLabel(label: string): string {
  return label === '' ? '(none)' : label;
}

/** "Fall → RFR". A value is undefined where the row did not exist. */
export function shownChange(change: { old?: string; new?: string }): string {
  return [change.old, change.new]
    .map((label) => (label === undefined ? '(no row)' : shownLabel(label)))
    .join(' → ');
}

export function shownFigure(value: number | null): string {
  return value?.toFixed(3) ?? 'undefined';
}

export function shownKappa(pair: {
  kappa: number | null;
  kappaInterval: number[] | null;
  kappaUndefined?: string;
}): string {
  return pair.kappaInterval
    ? `${shownFigure(pair.kappa)} (95%: ${pair.kappaInterval.map(shownFigure).join(' to ')})`
    : `undefined. ${pair.kappaUndefined}`;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
