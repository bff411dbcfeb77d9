// What `train`, `predict` and `evaluate` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Assessment } from '../analyses/classify/evaluate';
import type { Skipped } from '../analyses/classify/features';
import type { LearningInput } from '../analyses/classify/labelled';
import { methodDescriptions, methodNames, type MethodName } from '../analyses/classify/names';
import { explainAssessment, explainSkipped } from '../analyses/classify/verdict';
import type { ModelAccess } from '../base/pretrained';
import { defaultLabelColumn } from '../corpus/labels/labels';
import { percent } from '../base/display-text';
import { alignColumns, formatEvaluation } from './evaluation-report';
import { addModelOptions } from './model-options';
import { parseCount, seedOption } from './options';
import { printJson } from './run';

export interface DataOptions extends ModelAccess {
  speaker?: string;
  json?: boolean;
  seed?: number;
}

export interface LearningOptions extends DataOptions {
  model?: MethodName;
  target?: string;
  group?: string;
  folds?: number;
  absolute?: boolean;
}

export function addDataOptions(command: Command): Command {
  return addModelOptions(command)
    .argument('<data>', 'a table with a "file" column, or a folder with a subfolder for each label')
    .option('--speaker <regex>', "for a folder: the pattern's first group, in the file name, is the speaker")
    .option('--json', 'print the result as JSON')
    .addOption(seedOption());
}

export function addLearningOptions(command: Command): Command {
  const methods = methodNames.map((name) => `  ${name.padEnd(19)}${methodDescriptions[name]}`);
  command
    .addOption(new Option('--model <method>', 'default: the best by cross-validation').choices(methodNames))
    .option('--target <column>', `the column to learn (default: ${defaultLabelColumn})`)
    .option('--group <column>', 'hold out together the rows that share a value (default: speaker)')
    .option('--folds <count>', 'at most this many folds', parseFolds)
    .option('--absolute', "judge each row without the average sound of its speaker's other rows")
    .addHelpText('after', `\nMethods:\n${methods.join('\n')}`);
  return addDataOptions(command);
}

export function dataInput(path: string, { speaker, allowDownload, modelFolder }: DataOptions) {
  return { corpus: { path }, speakerPattern: speaker, allowDownload, modelFolder };
}

export function learningInput(path: string, options: LearningOptions): LearningInput {
  const { model, target = defaultLabelColumn, group, folds, absolute } = options;
  return { ...dataInput(path, options), method: model, target, group, folds, absolute };
}

export function printAssessment(assessment: Assessment, json = false): void {
  warnOfSkipped(assessment.skipped);
  if (json) return printJson(assessment);
  const candidates = [
    ['Method', 'Tested', 'Accuracy', 'Unweighted recall'],
    ...assessment.candidates.map(({ model, count, accuracy, uar }) => [
      model,
      count,
      percent(accuracy),
      percent(uar),
    ]),
  ];
  const parts = [
    formatEvaluation(assessment),
    ...(assessment.candidates.length > 1 ? [alignColumns(candidates)] : []),
    explainAssessment(assessment).join('\n'),
  ];
  console.log(parts.join('\n\n'));
}

export function warnOfSkipped(skipped: readonly Skipped[]): void {
  for (const line of explainSkipped(skipped)) console.error(line);
}

function parseFolds(text: string): number {
  if (parseCount(text) < 2) throw new InvalidArgumentError('Give 2 or more.');
  return Number(text);
}
