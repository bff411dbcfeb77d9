import type { Command } from 'commander';
import { suggestOptions } from '../../../analyses/suggest/options';
import { seedOptions } from '../../../base/options';
import { loadCorpus } from '../../../corpus/table/corpus';
import { formatReport } from '../../../formats/csv/write';
import { roundTo } from '../../../formats/numbers';
import { tableOptions, withFlags } from '../../flags';
import { files, run, writeOutput } from '../../run';
import { tooFewLabels } from './too-few-labels';

export function define(command: Command): void {
  command
    .description('Suggest a label for each unlabelled row, learnt from the labelled ones')
    .argument('<data>', 'the corpus');
  const options = { ...suggestOptions, ...tableOptions, ...seedOptions };
  withFlags(command, options, async (path, { out, column, seed }) => {
    const corpus = await loadCorpus(files, { path });
    corpus.table.require(column);
    const { proposals, labelCount } = await run('suggest.suggestLabels', { corpus: { path }, column }, seed);
    if (labelCount < 2) throw tooFewLabels(path, column);

    const rows = proposals.map(({ row, label, confidence }) => [
      ...corpus.keyCells(row),
      label,
      roundTo(confidence, 3),
    ]);
    await writeOutput(out, formatReport([...corpus.keyColumns, 'label', 'confidence'], rows));
    const skipped = corpus.labels(column).filter((label) => label === '').length - proposals.length;
    if (skipped > 0) console.error(`Unlabelled rows left out for lack of a contour: ${skipped}.`);
  });
}
