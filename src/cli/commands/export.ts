import { InvalidArgumentError, Option, type Command } from 'commander';
import { exportFormats, type ExportKind } from '../../analyses/export/formats';
import { defaultMapSettings, suggestMapName } from '../../analyses/map/settings';
import { InputError } from '../../base/errors';
import { loadCorpus } from '../../corpus/table/corpus';
import { columnMaps, listMapFiles, readMapFile, type StoredMap } from '../../corpus/maps/files';
import { printable } from '../../base/display-text';
import { parseNumber, seedOption } from '../options';
import { files, run } from '../run';

interface Options {
  as: ExportKind;
  out: string;
  column?: string;
  map?: string;
  by?: string;
  contourWidth: number;
  contourHeight: number;
  seed: number;
}

export function define(command: Command): void {
  command
    .description('Write figures, tables and files for other programs')
    .argument('<data>', 'the corpus')
    .addOption(
      new Option('--as <format>', 'what to write')
        .choices(exportFormats.map(({ id }) => id))
        .makeOptionMandatory(),
    )
    .requiredOption(
      '--out <path>',
      'the file to write, or the folder for textgrids and for spk of several recordings',
    )
    .option('--column <name>', 'the column of labels (default: label)')
    .option('--map <name>', 'for figure and methods: which map (default: the first)')
    .option('--by <column>', 'for counts: count by this column as well')
    .option(
      '--contour-width <factor>',
      'for figure: draw the contours this many times as wide',
      parseFactor,
      1,
    )
    .option('--contour-height <factor>', 'for figure: draw them this many times as tall', parseFactor, 1)
    .addOption(seedOption().default(0))
    .addHelpText(
      'after',
      `\nFormats:\n${exportFormats.map(({ id, description, extensions }) => `  ${id.padEnd(12)}${description} (${extensions.join(', ') || 'a folder'})`).join('\n')}`,
    )
    .action(exportCorpus);
}

async function exportCorpus(path: string, options: Options): Promise<void> {
  const { as, out, column, by } = options;
  const map = exportFormats.some(({ id, usesMap }) => id === as && usesMap)
    ? await chooseMap(path, options)
    : undefined;
  const glyphScale = { width: options.contourWidth, height: options.contourHeight };
  const { paths, notes } = await run('export.exportCorpus', {
    corpus: { path },
    as,
    out,
    column,
    by,
    map,
    glyphScale,
  });
  for (const note of notes) console.error(printable(note));
  console.error(`Wrote ${paths.length > 2 ? `${paths.length} files in ${out}` : paths.join(' and ')}.`);
}

/** If the corpus has no map, one is made for an export that shows it, and not saved. */
async function chooseMap(path: string, { as, map: asked, seed }: Options): Promise<StoredMap | undefined> {
  const corpus = await loadCorpus(files, { path });
  const [saved, inColumns] = [await listMapFiles(files, path), columnMaps(corpus)];
  const names = [...saved, ...inColumns.map(({ name }) => name)];
  if (asked !== undefined && !names.includes(asked)) {
    throw new InputError(`${path} has no map named "${asked}". It has: ${names.join(', ') || 'none'}.`);
  }
  const name = asked ?? names.at(0);
  if (name !== undefined) {
    if (asked === undefined && names.length > 1 && as !== 'prosobeast')
      console.error(`Using the map "${name}". Choose another with --map.`);
    return saved.includes(name)
      ? readMapFile(files, corpus, name)
      : inColumns.find((map) => map.name === name);
  }
  if (as === 'methods') return undefined;
  console.error(`${path} has no map, so this export gets a t-SNE map with seed ${seed}.`);
  const computed = await run('map.computeMap', { corpus: { path }, settings: defaultMapSettings }, seed);
  return { name: suggestMapName(defaultMapSettings), ...computed };
}

function parseFactor(text: string): number {
  const factor = parseNumber(text);
  if (factor < 0.05 || factor > 20) throw new InvalidArgumentError('Give a number from 0.05 to 20.');
  return factor;
}
