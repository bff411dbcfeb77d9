import type { Command } from 'commander';
import { counted, printable, shownLabel } from '../../../base/display-text';
import { InputError } from '../../../base/errors';
import type { Side } from '../../../corpus/compare/align';
import { boundaryIds, choicesAmong, columnId } from '../../../corpus/compare/cell-groups';
import { markClashes, parseBase, resolveConflictMarkers } from '../../../corpus/compare/markers';
import { mergeCorpora, type Clash, type Merge } from '../../../corpus/compare/merge';
import { isSameRecipe, mapFileKind, mergePlaces } from '../../../corpus/maps/merge';
import { readConventions } from '../../../corpus/table/conventions';
import { parseCorpus } from '../../../corpus/table/corpus';
import { readTableBytes } from '../../../formats/csv/read';
import { readMergeBase } from '../../../runtime/git';
import { nameSides } from '../../../runtime/merge-sides';
import { files } from '../../run';

const clashesShown = 20;

export function define(command: Command): void {
  command
    .description('Merge two versions of a corpus by cell, or the sides of a file with conflict markers')
    .usage('[options] BASE OURS THEIRS, or: FILE')
    .argument('<files...>', 'OURS, or FILE, is overwritten; rows that still clash get conflict markers')
    .option('--name <path>', 'what to call the corpus in messages; git passes temporary files')
    .action(async (paths: string[], options: { name?: string }) => {
      if (paths.length !== 1 && paths.length !== 3)
        throw new InputError('Give BASE OURS THEIRS, or one FILE.');
      const target = paths[1] ?? paths[0];
      const name = options.name ?? target;
      if (paths.length === 3 && mapFileKind(name) === 'recipe') return keepOurRecipe(paths, name);
      const merge = await (paths.length === 1 ? mergeMarked(target) : mergeFiles(paths, options.name));
      await files.write(target, markClashes(merge, name));
      for (const note of merge.notes) console.error(printable(`${name}: ${note}`));
      if (merge.clashes.length === 0) return;
      const isInGit = paths.length === 1 || options.name !== undefined;
      reportClashes(
        merge,
        name,
        isInGit ? await nameSides(name, { inDriver: paths.length === 3 }) : undefined,
      );
      process.exitCode = 1;
    });
}

async function mergeFiles(paths: string[], name?: string): Promise<Merge> {
  const contents = await Promise.all(paths.map((path) => readTableBytes(files, path)));
  const names = name ? ['base', 'ours', 'theirs'].map((side) => `${name} (${side})`) : paths;
  const conventions = await readConventions(files, name ?? paths[1]);
  const base = parseBase(contents[0], names[0], conventions);
  const [ours, theirs] = [1, 2].map((at) => ({
    bytes: contents[at],
    corpus: parseCorpus(contents[at], names[at], conventions),
  }));
  return mapFileKind(name ?? paths[1])
    ? mergePlaces(base, ours, theirs)
    : mergeCorpora(base, ours.corpus, theirs.corpus);
}

async function keepOurRecipe([, ours, theirs]: string[], name: string): Promise<void> {
  if (isSameRecipe(await files.read(ours), await files.read(theirs), name)) return;
  throw new InputError(
    `${name}: the two sides stored different maps under one name. Take both of its files from one side.`,
  );
}

async function mergeMarked(path: string): Promise<Merge> {
  const merge = await resolveConflictMarkers(
    await readTableBytes(files, path),
    path,
    () => readMergeBase(path),
    await readConventions(files, path),
  );
  if (!merge) throw new InputError(`${path} holds no conflict markers.`);
  return merge;
}

function reportClashes({ bytes, clashes }: Merge, name: string, sides?: Record<Side, string>): void {
  const corpus = parseCorpus(bytes, name);
  const choices = choicesAmong(clashes, ({ key }) => key);
  for (const cells of choices.slice(0, clashesShown)) {
    const row = corpus.describe(corpus.rowOf(cells[0].key) ?? 0);
    console.error(printable(`${row}, ${describe(cells, sides ?? { ours: 'ours', theirs: 'theirs' })}`));
  }
  if (sides)
    console.error(printable(`In the markers, "ours" is ${sides.ours} and "theirs" is ${sides.theirs}.`));
  console.error(
    `${name}: ${counted(choices.length, 'clash', 'clashes')}. Open it as a contour map to decide by ear.`,
  );
}

function describe(cells: Clash[], names: Record<Side, string>): string {
  const [{ column, group, removedBy }] = cells;
  const each = (say: (side: Side) => string): string =>
    (['ours', 'theirs'] as const).map((side) => `${names[side]} ${say(side)}`).join(', ');
  if (removedBy) {
    const changed = cells.map((cell) => cell.column).join(', ');
    return `${changed}: ${each((side) => (side === removedBy ? 'removed the row' : 'changed it'))}`;
  }
  if (group === 'contour') return `contour: ${names.ours} and ${names.theirs} changed it in different ways`;
  if (group === 'sampling')
    return `contour: ${each((side) => (cells.some((cell) => cell[side]) ? 'added it' : 'sampled the corpus in another way'))}`;
  if (!group) return `${column}: ${each((side) => shownLabel(cells[0][side]))}`;
  const times = cells.filter((cell) => boundaryIds.includes(columnId(cell.column)));
  return `boundaries: ${each((side) => times.map((cell) => `${cell.column} ${cell[side]}`).join(' and '))}`;
}
