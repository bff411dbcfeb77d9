import { sum } from 'd3-array';
import { encodeText, type Encoding } from './text';

/** Text that takes the place of the characters from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** The splices must not overlap. Insertions at one place keep their order. */
export function spliceText(text: string, splices: Splice[]): string {
  return splicedParts(text, splices).join('');
}

/** The same, encoded. UTF-8 is written part by part, which spares a large text two passes and a copy. */
export function spliceToBytes(text: string, splices: Splice[], encoding: Encoding): Uint8Array {
  if (encoding !== 'utf-8') return encodeText(spliceText(text, splices), encoding);
  const parts = splicedParts(text, splices);
  const bytes = Buffer.allocUnsafe(sum(parts, (part) => Buffer.byteLength(part)));
  let at = 0;
  for (const part of parts) at += bytes.write(part, at);
  return bytes;
}

function splicedParts(text: string, splices: Splice[]): string[] {
  const parts: string[] = [];
  let at = 0;
  for (const { start, end, text: inserted } of splices.sort((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(text.slice(at, start), inserted);
    at = end;
  }
  parts.push(text.slice(at));
  return parts;
}
