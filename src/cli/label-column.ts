// What `suggest` and `doubts` share.
import type { Command } from 'commander';
import { InputError } from '../base/errors';
import { defaultLabelColumn } from '../corpus/labels/labels';
import { seedOption } from './options';

export interface LabelColumnOptions {
  out?: string;
  column: string;
  seed?: number;
}

export function addLabelColumnOptions(command: Command): Command {
  return command
    .argument('<data>', 'the corpus')
    .option('--out <file>', 'the table to write (default: standard output)')
    .option('--column <name>', 'the column of labels', defaultLabelColumn)
    .addOption(seedOption());
}

export function tooFewLabels(path: string, column: string): InputError {
  return new InputError(
    `${path} needs at least two different labels in "${column}", on rows with a contour, to learn from.`,
  );
}
