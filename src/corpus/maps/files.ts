import { join, parse } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { readTable } from '../../formats/csv/read';
import { formatTable } from '../../formats/csv/write';
import { formatJson, parseJson } from '../../formats/json';
import { readListColumn } from '../contours/contours';
import { Corpus } from '../table/corpus';

/** x and y for each row of the corpus, NaN for a row that has no place. */
export type Positions = Float32Array;

/** NAME.json: how a map was made. A method may add what it needs to place further rows. */
export const mapRecipeSchema = z.looseObject({
  version: z.literal(1),
  method: z.string(),
  settings: z.record(z.string(), z.unknown()),
  seed: z.number(),
  /** How many rows the method was run on, and whether they were a selection. */
  rows: z.int().nonnegative().optional(),
  ofSelection: z.boolean().optional(),
  /** See `recordRows`. */
  madeFrom: z.string().optional(),
});

export type MapRecipe = z.infer<typeof mapRecipeSchema>;

export interface StoredMap {
  name: string;
  positions: Positions;
  /** The `location` column that holds it; otherwise it is a file in the maps folder. */
  column?: string;
  recipe?: MapRecipe;
}

export function mapsFolder(corpusPath: string): string {
  const { dir, name } = parse(corpusPath);
  return join(dir, `${name}.maps`);
}

export function mapPaths(corpusPath: string, name: string): { table: string; recipe: string } {
  if (!/^[^.\s<>:"/\\|?*][^<>:"/\\|?*\n]*$/.test(name)) {
    throw new InputError(
      'A map is saved under its name, which cannot start with a dot or hold any of < > : " / \\ | ? *',
    );
  }
  const base = join(mapsFolder(corpusPath), name);
  return { table: `${base}.csv`, recipe: `${base}.json` };
}

/** The maps that ProsoBeast keeps in `location` and `location_NAME` columns. Columns of other text are not maps. */
export function columnMaps({ table, rowCount }: Corpus): StoredMap[] {
  return table.columns.flatMap((column, index) => {
    const match = /^location(?:_(.+))?$/i.exec(column);
    if (!match) return [];
    const { values, offsets } = readListColumn(table, index).lists;
    const positions = new Float32Array(2 * rowCount).fill(NaN);
    for (let row = 0; row < rowCount; row++) {
      if (offsets[row + 1] - offsets[row] === 2)
        positions.set(values.subarray(offsets[row], offsets[row + 1]), 2 * row);
    }
    return positions.every(Number.isNaN) ? [] : [{ name: match[1] ?? column, positions, column }];
  });
}

export async function listMapFiles(files: Files, corpusPath: string): Promise<string[]> {
  const folder = mapsFolder(corpusPath);
  const names = (await files.stat(folder))?.isFolder ? await files.list(folder) : [];
  return names.filter((name) => /^[^/]+\.csv$/.test(name)).map((name) => parse(name).name);
}

/** Rows are matched by key, so the map outlives changes to the order of the corpus. */
export async function readMapFile(files: Files, corpus: Corpus, name: string): Promise<StoredMap> {
  const paths = mapPaths(corpus.path, name);
  const places = new Corpus(await readTable(files, paths.table, ['file']), paths.table);
  const [x, y] = [places.table.require('x'), places.table.require('y')];
  // Rows that share a key take their places in order.
  const twins = new Map(corpus.duplicates.map((rows) => [corpus.plainKey(rows[0]), [...rows]]));
  const positions = new Float32Array(2 * corpus.rowCount).fill(NaN);
  for (let place = 0; place < places.rowCount; place++) {
    const key = places.plainKey(place);
    const row = corpus.rowOf(key) ?? twins.get(key)?.shift();
    if (row === undefined) continue;
    positions[2 * row] = places.table.number(place, x);
    positions[2 * row + 1] = places.table.number(place, y);
  }
  const hasRecipe = await files.stat(paths.recipe);
  return {
    name,
    positions,
    recipe: hasRecipe && parseJson(await files.read(paths.recipe), paths.recipe, mapRecipeSchema),
  };
}

/** `file,x,y` for the rows that have a place. */
export function formatMap(corpus: Corpus, positions: Positions): string {
  const placed = [...Array(corpus.rowCount).keys()].filter((row) => !Number.isNaN(positions[2 * row]));
  const coordinate = (at: number): number => Number(positions[at].toPrecision(6));
  return formatTable(
    [...corpus.keyColumns, 'x', 'y'],
    placed.map((row) => [...corpus.keyCells(row), coordinate(2 * row), coordinate(2 * row + 1)]),
  );
}

export async function writeMapFile(
  files: Files,
  corpus: Corpus,
  { name, positions, recipe }: StoredMap,
): Promise<void> {
  const paths = mapPaths(corpus.path, name);
  if (recipe) await files.write(paths.recipe, formatJson(recipe));
  await files.write(paths.table, formatMap(corpus, positions));
}

/** `movedRows` gives each old row's number in a corpus of `rowCount` rows, or -1. */
export function renumberPositions(positions: Positions, movedRows: Int32Array, rowCount: number): Positions {
  const renumbered = new Float32Array(2 * rowCount).fill(NaN);
  movedRows.forEach(
    (row, old) => row >= 0 && renumbered.set(positions.subarray(2 * old, 2 * old + 2), 2 * row),
  );
  return renumbered;
}
