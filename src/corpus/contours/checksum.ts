import { listMeaning } from '../../formats/number-list';

/** Holds a checksum of the `f0` that was sampled, which tells it from one that a person or another program wrote. */
export const contourCheckColumn = 'f0_check';

/** FNV-1a of the values, however they are spelt. It is a whole number, which a spreadsheet saves as it is. */
export function contourCheck(f0Cell: string): string {
  let hash = 0x811c9dc5;
  for (const character of listMeaning(f0Cell)) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return String(hash >>> 0);
}
