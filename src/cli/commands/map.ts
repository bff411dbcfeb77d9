import { Option, type Command } from 'commander';
import { groups } from 'd3-array';
import {
  completeSettings,
  defaultMapSettings,
  describeMethod,
  mapFeatures,
  mapMethods,
  suggestMapName,
  type MapSettings,
  type SettingField,
} from '../../analyses/map/settings';
import { InputError } from '../../base/errors';
import { loadCorpus } from '../../corpus/table/corpus';
import { formatMap, listMapFiles, mapPaths, writeMapFile } from '../../corpus/maps/files';
import { freshSeed } from '../../numeric/random';
import { parseList, parseNumber, seedOption } from '../options';
import { files, outputs, run } from '../run';

interface Options extends MapSettings {
  out?: string;
  name?: string;
  seed?: number;
}

const fields = [
  ...new Map(
    mapMethods.flatMap((method) => method.fields.map((field) => [field.id, field] as const)),
  ).values(),
];

export function define(command: Command): void {
  command
    .description('Give each row a place on a map, with like contours near each other')
    .argument('<data>', 'the corpus')
    .addOption(
      new Option('--method <name>', 'how to make the map')
        .choices(mapMethods.map(({ id }) => id))
        .default(defaultMapSettings.method),
    )
    .addOption(
      new Option('--features <kind>', 'what to compare')
        .choices(mapFeatures.map(({ id }) => id))
        .default(defaultMapSettings.features),
    )
    .addOption(
      new Option('--columns <names>', 'compare these columns of numbers or lists, as in a,b')
        .argParser(parseList)
        .implies({ features: 'columns' }),
    )
    .option('--durations', 'let durations count as well')
    .option('--out <file>', 'write file,x,y here, not into the maps folder beside the corpus')
    .addOption(
      new Option('--name <name>', 'the name to save the map under, replacing any map of that name').conflicts(
        'out',
      ),
    )
    .addOption(seedOption())
    .action(makeMap);
  for (const field of fields) command.addOption(fieldOption(field));
}

async function makeMap(path: string, options: Options): Promise<void> {
  const method = describeMethod(options.method);
  const stray = fields.find(
    (field) => options[field.id] !== undefined && !method.fields.some(({ id }) => id === field.id),
  );
  if (stray) throw new InputError(`${method.title} has no setting ${flagOf(stray)}.`);
  const settings = completeSettings(options);
  const name = options.name ?? suggestMapName(settings, await listMapFiles(files, path));
  const target = options.out ?? mapPaths(path, name).table;

  const seed = options.seed ?? freshSeed();
  const { positions, recipe } = await run('map.computeMap', { corpus: { path }, settings }, seed);
  const corpus = await loadCorpus(files, { path });
  if (options.out === undefined) await writeMapFile(files, corpus, { name, positions, recipe });
  else await outputs().write([{ path: target, content: formatMap(corpus, positions) }]);
  const placed = positions.filter(Number.isFinite).length / 2;
  console.error(`Mapped ${placed} of ${corpus.rowCount} rows with seed ${seed}: ${target}`);
}

function flagOf({ id }: SettingField): string {
  return `--${id.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

function fieldOption(field: SettingField): Option {
  const uses = mapMethods.flatMap((method) =>
    method.fields
      .filter(({ id }) => id === field.id)
      .map((own) => ({ method: method.id, value: own.default })),
  );
  const defaults = groups(uses, ({ value }) => value).map(
    ([value, alike]) => `${value} for ${alike.map(({ method }) => method).join(', ')}`,
  );
  const help = `${field.description} Default: ${defaults.join('; ')}.`;
  return field.kind === 'number'
    ? new Option(`${flagOf(field)} <number>`, help).argParser(parseNumber)
    : new Option(`${flagOf(field)} <choice>`, help).choices(field.choices.map(({ id }) => id));
}
