import { listMeaning } from '../../formats/number-list';

/** Holds a checksum of the `f0` that was sampled, which tells it from one that a person or another program wrote. */
export const contourCheckColumn = 'f0_check';
/** Holds a checksum of the recording that the row was made from, which finds it under another name. */
export const recordingCheckColumn = 'file_check';
/** Holds a checksum of all that was written into a row, in corpora whose untouched rows may be removed. */
export const rowCheckColumn = 'row_check';
/** They are for Tunemap's own use, and are neither shown nor exported. */
export const checkColumns = [contourCheckColumn, recordingCheckColumn, rowCheckColumn];

/** At most eleven digits of a content hash. A spreadsheet would round a longer number. */
export function recordingCheck(hash: string): string {
  return String(parseInt(hash.slice(0, 9), 16));
}

/** Of the values, however they are spelt. */
export function contourCheck(f0Cell: string): string {
  return textCheck(listMeaning(f0Cell));
}

/** FNV-1a. It is a whole number, which a spreadsheet saves as it is. */
export function textCheck(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return String(hash >>> 0);
}
