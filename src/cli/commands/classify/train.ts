import type { Command } from 'commander';
import { learningOptions } from '../../../analyses/classify/options';
import { defineOptions, seedOptions } from '../../../base/options';
import { modelOutput } from '../../../learn/model';
import { jsonOptions, withFlags } from '../../flags';
import { dataHelp, printAssessment, warnOfSkipped } from './report';
import { outputs, printJson, run } from '../../run';

const options = defineOptions({
  ...learningOptions,
  out: { kind: 'path', path: 'save', title: 'The model to write', default: 'model.json' },
  enrol: {
    kind: 'path',
    path: 'file',
    title: 'Add the new labels to this gmm, and leave its others as they are',
    valueName: 'model',
    conflicts: ['method', 'group', 'folds'],
  },
  ...jsonOptions,
  ...seedOptions,
});

export function define(command: Command): void {
  command.description('Learn a column from the sound, and save the model').argument('<data>', dataHelp);
  withFlags(command, options, async (path, { out, enrol, json, seed, ...settings }, given) => {
    await outputs().check([modelOutput(out)]);
    const save = (content: string) => outputs().write([{ ...modelOutput(out), content }]);
    const input = { corpus: { path }, ...settings };
    if (enrol === undefined) {
      const { file, assessment } = await run('classify.trainModel', input, seed);
      await save(file);
      printAssessment(assessment, json);
      if (!json) console.log(`\nWrote the ${assessment.model} model to ${out}.`);
    } else {
      // With no column named, it is the one that the model learnt.
      const enrolment = { ...input, model: { path: enrol }, target: given.target };
      const { file, added, skipped } = await run('classify.enrolVoices', enrolment, seed);
      await save(file);
      warnOfSkipped(skipped);
      if (json) printJson({ added, skipped });
      else console.log(`Wrote ${out}, with ${added.join(', ')} added.`);
    }
  });
}
