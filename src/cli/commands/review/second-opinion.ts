import type { Command } from 'commander';
import { counted } from '../../../base/display-text';
import { seedOptions } from '../../../base/options';
import { sampleOptions } from '../../../corpus/raters/sample-options';
import { drawSample } from '../../../corpus/raters/second-opinion';
import { editInPlace } from '../../edit-in-place';
import { withFlags } from '../../flags';

export function define(command: Command): void {
  command
    .description('Draw a sample for another annotator to label into a column of their own')
    .argument('<data>', 'the corpus CSV, which gets two more columns');
  withFlags(command, { ...sampleOptions, ...seedOptions }, async (path, { seed = 0, ...request }) => {
    const sample = await editInPlace(path, (corpus) => drawSample(corpus, request, seed));
    console.log(`Drew ${counted(sample.cells.length, 'row')} for ${sample.column}.`);
  });
}
