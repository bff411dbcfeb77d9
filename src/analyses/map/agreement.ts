/** The nearest rows on a map to each of `rows`: those of `rows[i]` start at `i * count`. */
export interface MapNeighbours {
  rows: Uint32Array;
  count: number;
  nearest: Uint32Array;
}

/** How many of the measured rows have a label and a labelled neighbour. */
export function countLabelledRows(
  { rows, count, nearest }: MapNeighbours,
  labelOf: (row: number) => string,
): number {
  const isLabelled = (row: number): boolean => labelOf(row) !== '';
  return rows.filter(
    (row, index) => isLabelled(row) && nearest.subarray(index * count, (index + 1) * count).some(isLabelled),
  ).length;
}

/** The share of neighbours with the same label, among pairs that are both labelled. Undefined if none is. */
export function labelAgreement(
  { rows, count, nearest }: MapNeighbours,
  labelOf: (row: number) => string,
): number | undefined {
  let [pairs, alike] = [0, 0];
  rows.forEach((row, index) => {
    const own = labelOf(row);
    if (own === '') return;
    for (const neighbour of nearest.subarray(index * count, (index + 1) * count)) {
      const other = labelOf(neighbour);
      pairs += Number(other !== '');
      alike += Number(other === own);
    }
  });
  return pairs > 0 ? alike / pairs : undefined;
}
