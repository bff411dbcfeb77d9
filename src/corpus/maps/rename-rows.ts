import { range } from 'd3-array';
import { orReason } from '../../base/errors';
import type { Files } from '../../base/files';
import { parseTable } from '../../formats/csv/read';
import { formatJson } from '../../formats/json';
import { Corpus } from '../table/corpus';
import { applyEdits } from '../table/edits';
import { listMapFiles, mapPaths, readMapFile } from './files';
import { renameInRecord } from './made-from';

/** Lets rows keep their places on every map. `names` has their new `file` cells, and `corpus` still the old ones. */
export async function renameOnMaps(files: Files, corpus: Corpus, names: ReadonlyMap<number, string>) {
  if (names.size === 0) return;
  for (const name of await listMapFiles(files, corpus.path)) {
    // A map that cannot be read says so when it is opened.
    const map = await orReason(() => readMapFile(files, corpus, name));
    if ('reason' in map) continue;
    const paths = mapPaths(corpus.path, name);
    await files.update(paths.table, async (bytes, write) => {
      if (!bytes) return;
      const places = new Corpus(parseTable(bytes, paths.table, ['file']), paths.table);
      const cells = range(places.rowCount).flatMap((place) => {
        const value = names.get(corpus.rowOf(places.plainKey(place)) ?? -1);
        return value === undefined ? [] : { row: place, column: 'file', value };
      });
      await write(applyEdits(places.table, { cells }));
    });
    if (map.recipe?.madeFrom === undefined) continue;
    const madeFrom = renameInRecord(corpus, map.recipe.settings, map.recipe.madeFrom, names);
    await files.write(paths.recipe, formatJson({ ...map.recipe, madeFrom }));
  }
}
