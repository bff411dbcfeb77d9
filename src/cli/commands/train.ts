import { Option, type Command } from 'commander';
import { modelOutput } from '../../formats/model-file';
import {
  addLearningOptions,
  dataInput,
  learningInput,
  printAssessment,
  warnOfSkipped,
  type LearningOptions,
} from '../learning';
import { outputs, printJson, run } from '../run';

interface Options extends LearningOptions {
  out: string;
  enrol?: string;
}

export function define(command: Command): void {
  const enrol = new Option(
    '--enrol <model>',
    'add the new labels to this gmm, and leave its others as they are',
  );
  addLearningOptions(command)
    .description('Learn a column from the sound, and save the model')
    .option('--out <file>', 'the model to write', 'model.json')
    .addOption(enrol.conflicts(['model', 'group', 'folds']))
    .action(async (path: string, options: Options) => {
      await outputs().check([modelOutput(options.out)]);
      await (options.enrol === undefined ? train(path, options) : enrolInto(options.enrol, path, options));
    });
}

async function train(path: string, options: Options): Promise<void> {
  const { file, assessment } = await run('classify.trainModel', learningInput(path, options), options.seed);
  await outputs().write([{ ...modelOutput(options.out), content: file }]);
  printAssessment(assessment, options.json);
  if (!options.json) console.log(`\nWrote the ${assessment.model} model to ${options.out}.`);
}

async function enrolInto(model: string, path: string, options: Options): Promise<void> {
  const input = { ...dataInput(path, options), model: { path: model }, target: options.target };
  const { file, added, skipped } = await run('classify.enrolVoices', input, options.seed);
  await outputs().write([{ ...modelOutput(options.out), content: file }]);
  warnOfSkipped(skipped);
  if (options.json) printJson({ added, skipped });
  else console.log(`Wrote ${options.out}, with ${added.join(', ')} added.`);
}
