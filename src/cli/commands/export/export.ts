import type { Command } from 'commander';
import { exportFormats } from '../../../analyses/export/formats';
import { exportOptions } from '../../../analyses/export/options';
import { defaultMapSettings, suggestMapName } from '../../../analyses/map/settings';
import { InputError } from '../../../base/errors';
import { seedOptions, type Settled } from '../../../base/options';
import { loadCorpus } from '../../../corpus/table/corpus';
import { columnMaps, listMapFiles, readMapFile, type StoredMap } from '../../../corpus/maps/files';
import { printable } from '../../../base/display-text';
import { withFlags } from '../../flags';
import { files, run } from '../../run';

const flags = { ...exportOptions, ...seedOptions };

type Options = Settled<typeof flags>;

export function define(command: Command): void {
  const types = exportFormats.map(
    ({ id, extensions }) => `  ${id.padEnd(12)}${extensions.join(', ') || 'a folder'}`,
  );
  command.description('Write figures, tables and files for other programs').argument('<data>', 'the corpus');
  withFlags(command, flags, exportCorpus);
  command.addHelpText('after', `\n--out:\n${types.join('\n')}`);
}

async function exportCorpus(path: string, options: Options): Promise<void> {
  const { as, out, column, by, contourWidth = 1, contourHeight = 1 } = options;
  const map = exportFormats.some(({ id, usesMap }) => id === as && usesMap)
    ? await chooseMap(path, options)
    : undefined;
  const glyphScale = { width: contourWidth, height: contourHeight };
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
async function chooseMap(
  path: string,
  { as, map: asked, seed = 0 }: Options,
): Promise<StoredMap | undefined> {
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
