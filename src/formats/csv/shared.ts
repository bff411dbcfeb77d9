import { decodeText } from '../text';
import { Table, type TableData } from './table';

/** A table in shared memory, which passes between threads without being copied or scanned again. */
export interface SharedTable extends Omit<TableData, 'text'> {
  bytes: Uint8Array;
}

/** `bytes` are those that the table was read from. */
export function shareTable({ data }: Table, bytes: Uint8Array): SharedTable {
  const { name, encoding, separator, padded, rowNames, columns, overlongRows, naColumns } = data;
  const records = {
    ...data.records,
    firstBound: new Uint32Array(sharedCopy(data.records.firstBound)),
    bounds: new Uint32Array(sharedCopy(data.records.bounds)),
  };
  const layout = { name, encoding, separator, padded, rowNames, columns, overlongRows, naColumns, records };
  return { ...layout, bytes: new Uint8Array(sharedCopy(bytes)) };
}

export function tableFromShared({ bytes, ...layout }: SharedTable): Table {
  return new Table({ ...layout, text: decodeText(bytes, { encoding: layout.encoding, keepMark: true }) });
}

function sharedCopy({ buffer, byteOffset, byteLength }: ArrayBufferView): SharedArrayBuffer {
  const copy = new SharedArrayBuffer(byteLength);
  new Uint8Array(copy).set(new Uint8Array(buffer, byteOffset, byteLength));
  return copy;
}
