import type { Command } from 'commander';
import { groups, sum } from 'd3-array';
import type { CheckResult } from '../../../analyses/review/check';
import { counted, printable } from '../../../base/display-text';
import { emptiedLabelsNote } from '../../../corpus/labels/missing';
import { mendRenames, renameProblems } from './renames';
import { printJson, run } from '../../run';
import { unknownUnitNote } from '../../unknown-unit';

const shownOfEachKind = 20;

export function define(command: Command): void {
  command
    .description('List the problems in a corpus, by line')
    .argument('<data>', 'the corpus CSV')
    .option('--json', 'print rows, labels and every problem as JSON')
    .option('--no-audio', 'do not look for the recordings')
    .option('--mend', 'move along what a renamed corpus has left behind, such as its settings and maps')
    .action(
      async (path: string, { json, audio, mend }: { json?: boolean; audio: boolean; mend?: boolean }) => {
        if (mend) await mendRenames(path);
        const result = await run('review.checkCorpus', { corpus: { path }, audio });
        result.problems.unshift(...(await renameProblems(path)));
        if (json) printJson({ ...result, labels: Object.fromEntries(result.labels) });
        else console.log(report(path, result).map(printable).join('\n'));
        if (result.problems.some(({ minor }) => !minor)) process.exitCode = 1;
      },
    );
}

function report(path: string, { rows, labels, unit, emptiedLabels, problems }: CheckResult): string[] {
  const kinds = groups(problems, ({ kind }) => kind);
  const shown = kinds
    .flatMap(([, members]) => members.slice(0, shownOfEachKind))
    .sort((a, b) => a.line - b.line);
  const faults = problems.filter(({ minor }) => !minor).length;
  return [
    ...shown.map(({ line, minor, message }) => `${path}:${line}: ${minor ? 'note: ' : ''}${message}`),
    ...kinds
      .filter(([, members]) => members.length > shownOfEachKind)
      .map(
        ([kind, members]) =>
          `… and ${members.length - shownOfEachKind} more of the kind ${kind}; --json lists all.`,
      ),
    ...(emptiedLabels > 0 ? [emptiedLabelsNote(emptiedLabels)] : []),
    ...(unit === 'unknown' ? [unknownUnitNote(path)] : []),
    `${counted(rows, 'row')}, ${sum(labels.values())} labelled with ${counted(labels.size, 'label')}, ${counted(faults, 'problem')}.`,
  ];
}
