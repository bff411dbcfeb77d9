/**
 * The column that records which labels were doubted, heard and kept. It holds the label itself, so that it no
 * longer counts once the row has another.
 */
export function keptColumnOf(column: string): string {
  return `${column}_kept`;
}

export function keptRows(labels: readonly string[], kept: readonly string[]): Set<number> {
  return new Set([...labels.keys()].filter((row) => labels[row] !== '' && labels[row] === kept[row]));
}
