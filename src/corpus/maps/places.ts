import type { Positions } from './files';

export function isPlaced(positions: Positions, row: number): boolean {
  return Number.isFinite(positions[2 * row] + positions[2 * row + 1]);
}

export function placedRows(positions: Positions): Uint32Array {
  return new Uint32Array(positions.length / 2).map((_, row) => row).filter((row) => isPlaced(positions, row));
}
