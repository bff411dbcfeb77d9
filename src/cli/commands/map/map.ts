import type { Command } from 'commander';
import { mapNameOptions, mapOptions, methodOptions } from '../../../analyses/map/options';
import { completeSettings, suggestMapName, titleOfMethod } from '../../../analyses/map/settings';
import { InputError } from '../../../base/errors';
import { defineOptions, seedOptions, type Given } from '../../../base/options';
import { formatMap, listMapFiles, mapPaths, writeMapFile } from '../../../corpus/maps/files';
import { loadCorpus } from '../../../corpus/table/corpus';
import { freshSeed } from '../../../numeric/random';
import { withFlags } from '../../flags';
import { files, outputs, run } from '../../run';

const options = defineOptions({
  ...mapOptions,
  columns: {
    ...mapOptions.columns,
    description: 'Compare these columns of numbers or lists.',
    when: undefined,
  },
  out: {
    kind: 'path',
    path: 'save',
    title: 'Write file,x,y here, not into the maps folder beside the corpus',
  },
  name: {
    ...mapNameOptions.name,
    description: 'The name to save the map under, replacing any map of that name.',
    conflicts: ['out'],
  },
  ...seedOptions,
});

export function define(command: Command): void {
  command
    .description('Give each row a place on a map, with like contours near each other')
    .argument('<data>', 'the corpus');
  withFlags(command, options, (path, _, given) => makeMap(path, given));
}

async function makeMap(path: string, given: Given<typeof options>): Promise<void> {
  const settings = completeSettings({ features: given.columns && 'columns', ...given });
  const stray = Object.entries(methodOptions).find(([key]) => key in given && !(key in settings));
  if (stray) throw new InputError(`${titleOfMethod(settings.method)} has no setting --${stray[1].flag}.`);
  const name = given.name ?? suggestMapName(settings, await listMapFiles(files, path));
  const target = given.out ?? mapPaths(path, name).table;

  // A map with a recipe can be made again, and --name is leave to replace it.
  if (given.out === undefined && !(await files.stat(mapPaths(path, name).recipe)))
    await outputs().check([{ path: target }]);

  const seed = given.seed ?? freshSeed();
  const { positions, recipe } = await run('map.computeMap', { corpus: { path }, settings }, seed);
  const corpus = await loadCorpus(files, { path });
  if (given.out === undefined) await writeMapFile(files, corpus, { name, positions, recipe });
  else await outputs().write([{ path: target, content: formatMap(corpus, positions) }]);
  const placed = positions.filter(Number.isFinite).length / 2;
  console.error(`Mapped ${placed} of ${corpus.rowCount} rows with seed ${seed}: ${target}`);
}
