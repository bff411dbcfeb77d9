import type { Command } from 'commander';
import { followLabel } from '../../../analyses/review/history';
import { loadCorpus } from '../../../corpus/table/corpus';
import { RowFinder } from '../../../corpus/keys/find-row';
import { defaultLabelColumn } from '../../../corpus/labels/labels';
import { printable, shownChange } from '../../../base/display-text';
import { GitFile } from '../../../runtime/git';
import { labelHistory } from '../../../runtime/label-history';
import { oneRow, rowNameHelp } from '../../one-row';
import { files, printJson } from '../../run';

export function define(command: Command): void {
  command
    .description("List the commits that changed a row's label, newest first")
    .argument('<data>', 'the corpus CSV')
    .argument('<file>', `the row. ${rowNameHelp}`)
    .option('--column <name>', 'the column to follow', defaultLabelColumn)
    .option('--json', 'print JSON')
    .action(async (path: string, name: string, { column, json }: { column: string; json?: boolean }) => {
      const corpus = await loadCorpus(files, { path });
      corpus.table.require(column);
      const row = oneRow(corpus, name, new RowFinder(corpus).named(name));
      const changes = await labelHistory(await GitFile.at(path), followLabel(corpus, row, column));
      if (json) return printJson(changes);
      if (changes.length === 0) console.error(`No commit of ${path} gives this row a label.`);
      for (const change of changes) {
        const { id, date, author, subject } = change;
        console.log(
          printable([id.slice(0, 7), date.slice(0, 10), author, shownChange(change), subject].join('  ')),
        );
      }
    });
}
