import type { Command } from 'commander';
import { suggestOptions } from '../../../analyses/suggest/options';
import { seedOptions } from '../../../base/options';
import { keptColumnOf, keptRows } from '../../../corpus/raters/kept';
import { loadCorpus } from '../../../corpus/table/corpus';
import { formatReport } from '../../../formats/csv/write';
import { roundTo } from '../../../formats/numbers';
import { tableOptions, withFlags } from '../../flags';
import { files, run, writeOutput } from '../../run';
import { tooFewLabels } from './too-few-labels';

export function define(command: Command): void {
  command
    .description('Rank the labelled rows by how strongly the other rows speak against their label')
    .argument('<data>', 'the corpus');
  const options = { ...suggestOptions, ...tableOptions, ...seedOptions };
  withFlags(command, options, async (path, { out, column, seed }) => {
    const corpus = await loadCorpus(files, { path });
    corpus.table.require(column);
    const doubts = await run('suggest.findDoubts', { corpus: { path }, column }, seed);
    if (doubts.length === 0) throw tooFewLabels(path, column);

    const kept = keptRows(corpus.labels(column), corpus.texts(keptColumnOf(column)));
    const open = doubts.filter(({ row }) => !kept.has(row));
    const rows = open.map(({ row, label, suggested, score }) => [
      ...corpus.keyCells(row),
      label,
      suggested,
      roundTo(score, 5),
    ]);
    await writeOutput(out, formatReport([...corpus.keyColumns, 'label', 'suggested', 'score'], rows));
    if (open.length < doubts.length)
      console.error(`Labels left out for having been heard and kept: ${doubts.length - open.length}.`);
    const skipped = corpus.labels(column).filter((label) => label !== '').length - doubts.length;
    if (skipped > 0) console.error(`Labelled rows left out for lack of a contour: ${skipped}.`);
  });
}
