import type { Command } from 'commander';
import { loadCorpus } from '../../corpus/table/corpus';
import { formatReport } from '../../formats/csv/write';
import { roundTo } from '../../formats/numbers';
import { addLabelColumnOptions, tooFewLabels, type LabelColumnOptions } from '../label-column';
import { files, run, writeOutput } from '../run';

export function define(command: Command): void {
  addLabelColumnOptions(command)
    .description('Suggest a label for each unlabelled row, learnt from the labelled ones')
    .action(async (path: string, { out, column, seed }: LabelColumnOptions) => {
      const corpus = await loadCorpus(files, { path });
      corpus.table.require(column);
      const { proposals, labelCount } = await run(
        'suggest.suggestLabels',
        { corpus: { path }, column },
        seed,
      );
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
