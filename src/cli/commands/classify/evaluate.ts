import type { Command } from 'commander';
import { learningOptions } from '../../../analyses/classify/options';
import { seedOptions } from '../../../base/options';
import { jsonOptions, withFlags } from '../../flags';
import { dataHelp, printAssessment } from './report';
import { run } from '../../run';

export function define(command: Command): void {
  command
    .description('Score how well a column can be learnt from the sound, on held-out rows')
    .argument('<data>', dataHelp);
  const options = { ...learningOptions, ...jsonOptions, ...seedOptions };
  withFlags(command, options, async (path, { json, seed, ...input }) => {
    printAssessment(await run('classify.evaluateModel', { corpus: { path }, ...input }, seed), json);
  });
}
