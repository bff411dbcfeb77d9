import type { Command } from 'commander';
import { InputError } from '../../../base/errors';
import type { Corpus } from '../../../corpus/table/corpus';
import { RowFinder } from '../../../corpus/keys/find-row';
import { assertStaysLabel, assertTakesLabels } from '../../../corpus/labels/target';
import { defaultLabelColumn } from '../../../corpus/labels/labels';
import { foldName } from '../../../formats/fold-name';
import { correctionsColumn, parseCorrections } from '../../../signal/pitch/corrections';
import { editInPlace } from '../../edit-in-place';
import { oneRow, rowNameHelp } from '../../one-row';

export function define(command: Command): void {
  command
    .description('Set labels in place, changing no other byte')
    .argument('<data>', 'the corpus CSV')
    .requiredOption('--set <FILE=LABEL...>', `an empty LABEL clears the cell. ${rowNameHelp}`)
    .option('--column <name>', 'the column to write, which is added if need be', defaultLabelColumn)
    .action(async (path: string, { set, column }: { set: string[]; column: string }) => {
      await editInPlace(path, (corpus) => {
        const isCorrection = foldName(column) === correctionsColumn;
        if (!isCorrection) assertTakesLabels(corpus, column);
        const finder = new RowFinder(corpus);
        const cells = set.map((assignment) => ({ ...parseAssignment(corpus, finder, assignment), column }));
        for (const { value } of cells) {
          if (isCorrection) parseCorrections(value);
          else assertStaysLabel(corpus, column, value);
        }
        return { cells };
      });
    });
}

/** Both a file's name and a label may hold "=", so the corpus decides where to split. */
function parseAssignment(
  corpus: Corpus,
  finder: RowFinder,
  assignment: string,
): { row: number; value: string } {
  const splits = Array.from(assignment.matchAll(/=/g), ({ index }) => index);
  if (splits.length === 0) throw new InputError(`"${assignment}" is not of the form FILE=LABEL.`);
  const split = splits.findLast((at) => finder.named(assignment.slice(0, at)).length > 0) ?? splits[0];
  const name = assignment.slice(0, split);
  return { row: oneRow(corpus, name, finder.named(name)), value: assignment.slice(split + 1) };
}
