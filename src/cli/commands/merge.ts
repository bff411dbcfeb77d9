import type { Command } from 'commander';
import { InputError } from '../../base/errors';
import { markClashes, parseBase, resolveConflictMarkers } from '../../corpus/compare/markers';
import { mergeCorpora, type Clash, type Merge } from '../../corpus/compare/merge';
import { parseCorpus } from '../../corpus/table/corpus';
import { readTableBytes } from '../../formats/csv/read';
import { counted, printable, shownLabel } from '../../base/display-text';
import { readMergeBase } from '../../runtime/git';
import { files } from '../run';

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
      const merge = await (paths.length === 1 ? mergeMarked(target) : mergeFiles(paths, options.name));
      await files.write(target, markClashes(merge, name));
      if (merge.clashes.length === 0) return;
      reportClashes(merge, name);
      process.exitCode = 1;
    });
}

async function mergeFiles(paths: string[], name?: string): Promise<Merge> {
  const [base, ours, theirs] = await Promise.all(paths.map((path) => readTableBytes(files, path)));
  const names = name ? ['base', 'ours', 'theirs'].map((side) => `${name} (${side})`) : paths;
  return mergeCorpora(parseBase(base, names[0]), parseCorpus(ours, names[1]), parseCorpus(theirs, names[2]));
}

async function mergeMarked(path: string): Promise<Merge> {
  const merge = await resolveConflictMarkers(await readTableBytes(files, path), path, () =>
    readMergeBase(path),
  );
  if (!merge) throw new InputError(`${path} holds no conflict markers.`);
  return merge;
}

function reportClashes({ bytes, clashes }: Merge, name: string): void {
  const corpus = parseCorpus(bytes, name);
  for (const clash of clashes.slice(0, clashesShown)) {
    const row = corpus.describe(corpus.rowOf(clash.key) ?? 0);
    console.error(printable(`${row}, ${clash.column}: ${sideOf(clash, 'ours')}, ${sideOf(clash, 'theirs')}`));
  }
  console.error(
    `${name}: ${counted(clashes.length, 'clash', 'clashes')}. Open it as a contour map to decide by ear.`,
  );
}

function sideOf(clash: Clash, side: 'ours' | 'theirs'): string {
  return `${side} ${clash.removedBy === side ? 'removed the row' : shownLabel(clash[side])}`;
}
