import type { Command } from 'commander';
import { defaultLabelColumn } from '../../corpus/labels/labels';
import { drawSample, type SampleRequest } from '../../corpus/raters/second-opinion';
import { counted } from '../../base/display-text';
import { editInPlace } from '../edit-in-place';
import { parseCount, seedOption } from '../options';

export function define(command: Command): void {
  command
    .description('Draw a sample for another annotator to label into a column of their own')
    .argument('<data>', 'the corpus CSV, which gets two more columns')
    .requiredOption('--annotator <name>', 'their labels go in COLUMN_NAME')
    .option('--size <rows>', 'how many rows to draw', parseCount, 50)
    .option('--column <name>', 'the column that gets a second opinion', defaultLabelColumn)
    .option(
      '--balance-by <column>',
      'give each of its values an equal share (default: speaker, if there is one)',
    )
    .addOption(seedOption())
    .action(async (path: string, { seed = 0, ...request }: SampleRequest & { seed?: number }) => {
      const sample = await editInPlace(path, (corpus) => drawSample(corpus, request, seed));
      console.log(`Drew ${counted(sample.cells.length, 'row')} for ${sample.column}.`);
    });
}
