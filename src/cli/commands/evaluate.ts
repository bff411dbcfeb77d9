import type { Command } from 'commander';
import { addLearningOptions, learningInput, printAssessment, type LearningOptions } from '../learning';
import { run } from '../run';

export function define(command: Command): void {
  addLearningOptions(command)
    .description('Score how well a column can be learnt from the sound, on held-out rows')
    .action(async (path: string, options: LearningOptions) => {
      printAssessment(
        await run('classify.evaluateModel', learningInput(path, options), options.seed),
        options.json,
      );
    });
}
