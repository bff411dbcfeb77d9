import { Option, type Command } from 'commander';
import { diffAsJson, diffAsMarkdown, diffAsText } from '../../../analyses/review/diff-report';
import { InputError } from '../../../base/errors';
import { diffCorpora } from '../../../corpus/compare/diff';
import { loadVersion } from '../../../corpus/compare/load-version';
import { loadCorpus } from '../../../corpus/table/corpus';
import { readRevision } from '../../../runtime/git';
import { files, printJson } from '../../run';

interface Options {
  rev?: string;
  json?: boolean;
  markdown?: boolean;
  exitCode?: boolean;
}

export function define(command: Command): void {
  command
    .description('List the cells that differ between two versions of a corpus')
    .usage('[options] OLD NEW, or: [options] DATA --rev REV')
    .argument('<old>', 'the earlier CSV or, with --rev, the corpus')
    .argument('[new]', 'the later CSV')
    .option('--rev <revision>', 'compare with this branch, tag or commit; ":0" is the index')
    .addOption(new Option('--json', 'print JSON').conflicts('markdown'))
    .option('--markdown', 'print Markdown, for a pull request')
    .option('--exit-code', 'exit with 1 if anything differs')
    .action(async (first: string, second: string | undefined, options: Options) => {
      const { rev } = options;
      if ((rev === undefined) === (second === undefined)) {
        throw new InputError('Give two files, or one file and --rev.');
      }
      const after = await loadCorpus(files, { path: second ?? first });
      const before = await loadVersion(
        files,
        rev === undefined ? { path: first } : await readRevision(first, rev),
        after,
      );
      const comparison = { before, after, diff: diffCorpora(before, after) };
      if (options.json) printJson(diffAsJson(comparison));
      else process.stdout.write((options.markdown ? diffAsMarkdown : diffAsText)(comparison));
      const differs = Object.values(comparison.diff).some((list: unknown[]) => list.length > 0);
      if (options.exitCode && differs) process.exitCode = 1;
    });
}
