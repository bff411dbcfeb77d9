// What a map was made from, row by row, so that it can tell when those values have changed. Rows that are
// added, removed or reordered change nothing.
import { counted } from '../../base/display-text';
import { raggedRow, type Ragged } from '../../numeric/ragged';
import { readListColumn } from '../contours/contours';
import { rowKey, type Corpus } from '../table/corpus';
import type { MapRecipe, StoredMap } from './files';
import { placedRows } from './places';

type Settings = MapRecipe['settings'];

export interface MapCurrency {
  /** Placed rows whose values are no longer those that placed them. */
  changedRows: number;
  /** Placed rows that the method was run on. The others were put on the finished map. */
  fittedRows: number;
}

const fnv = { basis: 0x811c9dc5, prime: 0x01000193 };

/** Two 32-bit checksums a row, of its key and of its key and values, in base64 after those of `earlier`. */
export function recordRows(
  corpus: Corpus,
  settings: Settings,
  rows: ArrayLike<number>,
  earlier = '',
): string {
  const checksOf = checker(corpus, settings);
  const checks = new Uint32Array(2 * rows.length);
  for (let at = 0; at < rows.length; at++) checks.set(checksOf(rows[at]), 2 * at);
  return Buffer.concat([Buffer.from(earlier, 'base64'), new Uint8Array(checks.buffer)]).toString('base64');
}

/** Undefined for a map with no record. A row that the record lacks, as after a merge, passes for unchanged. */
export function compareWithRecord(
  corpus: Corpus,
  { positions, recipe }: Pick<StoredMap, 'positions' | 'recipe'>,
): MapCurrency | undefined {
  if (recipe?.madeFrom === undefined) return undefined;
  const checks = parseRecord(recipe.madeFrom);
  const [keys, whole] = [0, 1].map((side) => checks.filter((_, at) => at % 2 === side));
  const [known, unchanged, fitted] = [keys, whole, keys.subarray(0, recipe.rows)].map((own) => new Set(own));
  const checksOf = checker(corpus, recipe.settings);
  const currency = { changedRows: 0, fittedRows: 0 };
  for (const row of placedRows(positions)) {
    const [key, all] = checksOf(row);
    if (known.has(key) && !unchanged.has(all)) currency.changedRows++;
    if (fitted.has(key)) currency.fittedRows++;
  }
  return currency;
}

/** The record as it would be had these rows always had their new `file` cells. */
export function renameInRecord(
  corpus: Corpus,
  settings: Settings,
  record: string,
  names: ReadonlyMap<number, string>,
): string {
  const checksOf = checker(corpus, settings);
  const renamed = new Map(
    Array.from(names, ([row, file]) => {
      const [key, all] = checksOf(row);
      return [key, { all, fresh: checksOf(row, rowKey(file, corpus.stretch(row), corpus.channel(row))) }];
    }),
  );
  const checks = parseRecord(record);
  for (let at = 0; at < checks.length; at += 2) {
    const own = renamed.get(checks[at]);
    if (own) checks.set(own.all === checks[at + 1] ? own.fresh : [own.fresh[0]], at);
  }
  return Buffer.from(checks.buffer).toString('base64');
}

function parseRecord(record: string): Uint32Array {
  const bytes = new Uint8Array(Buffer.from(record, 'base64'));
  return new Uint32Array(bytes.buffer, 0, 2 * Math.floor(bytes.length / 8));
}

/** Empty if nothing has. */
export function describeChanges({ name, recipe }: StoredMap, currency: MapCurrency | undefined): string {
  if (!currency?.changedRows) return '';
  const what = recipe?.settings.features === 'columns' ? 'values' : 'contours';
  return `The ${what} of ${counted(currency.changedRows, 'item')} have changed since the map "${name}" was made.`;
}

function checker(
  corpus: Corpus,
  settings: Settings,
): (row: number, key?: string) => [key: number, all: number] {
  const sources = valuesMapped(corpus, settings);
  const value = new Float32Array(1);
  const bits = new Uint32Array(value.buffer);
  return (row, text = corpus.plainKey(row)) => {
    let hash = fnv.basis;
    const mix = (word: number): void => {
      hash = Math.imul(hash ^ word, fnv.prime);
      // FNV is for bytes, and never carries a word's high bits down.
      hash ^= hash >>> 15;
    };
    for (let at = 0; at < text.length; at++) mix(text.charCodeAt(at));
    const key = hash >>> 0;
    for (const valuesOf of sources) {
      const values = valuesOf(row);
      mix(values.length);
      for (let at = 0; at < values.length; at++) {
        value[0] = values[at] + 0;
        mix(Number.isNaN(values[at]) ? -1 : bits[0]);
      }
    }
    return [key, hash >>> 0];
  };
}

/** As numbers, so that a spreadsheet's way of spelling them does not count. */
function valuesMapped(corpus: Corpus, settings: Settings): ((row: number) => ArrayLike<number>)[] {
  const { table } = corpus;
  const listsIn = (lists: Ragged | undefined) => (row: number) => (lists ? raggedRow(lists, row) : []);
  const inColumn = (name: unknown) => {
    const column = table.find(String(name));
    const listed = listsIn(readListColumn(table, column).lists);
    return (row: number) =>
      Number.isNaN(table.number(row, column)) ? listed(row) : [table.number(row, column)];
  };
  const { features, columns, durations } = settings;
  return [
    ...(features === 'columns' && Array.isArray(columns)
      ? columns.map(inColumn)
      : [listsIn(corpus.hasContours ? corpus.contours.written : undefined)]),
    ...(durations ? [listsIn(corpus.durations())] : []),
  ];
}
