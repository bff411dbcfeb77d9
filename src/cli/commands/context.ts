import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Applying, ContextReport, Training } from '../../analyses/word-prosody/folder-jobs';
import { evaluationTable, ratingsTable, screeningNote } from '../../analyses/word-prosody/reports';
import {
  contextEncoders,
  defaultEncoders,
  defaultHoldOut,
  type ContextEncoder,
} from '../../analyses/word-prosody/settings';
import { alignColumns } from '../evaluation-report';
import { addModelOptions } from '../model-options';
import { parseNumber, seedOption } from '../options';
import { printJson, run } from '../run';

type Options<Input> = Omit<Input, 'folder'> & { out: string; seed?: number; json?: boolean };

const evaluationHoldOut = 0.2;
const modelHelp = 'a model from "context train"';

export function define(command: Command): void {
  command.description('Learn the prosody of words, predict it from their text, and hear the difference');
  const onFolder = (name: string, description: string): Command =>
    addModelOptions(
      command
        .command(name)
        .description(description)
        .argument('<folder>', 'recordings, TextGrids and transcripts, at any depth')
        .option(
          '--speaker <regex>',
          'its first group, found in the file name, is the speaker (default: one a folder)',
        ),
    );

  withTraining(onFolder('train', 'Train both stages, and the baseline'), defaultHoldOut)
    .requiredOption('--out <model>', 'the model to write')
    .action(async (folder: string, options: Options<Training>) => {
      show(await run('word-prosody.train', { folder, ...options }, options.seed), options.out);
    });

  onFolder('predict', 'Make a corpus of words, with embeddings, predicted prosody and surprise')
    .requiredOption('--model <file>', modelHelp)
    .requiredOption(
      '--out <data>',
      "the corpus; if it exists, the model's columns are renewed and all else is kept",
    )
    .action(async (folder: string, options: Options<Applying>) => {
      show(await run('word-prosody.predict', { folder, ...options }), options.out);
    });

  withTraining(
    onFolder('evaluate', 'Train on some sentences, and measure the errors on the others'),
    evaluationHoldOut,
  )
    .addOption(
      new Option('--model <file>', 'test this model on the sentences that are new to it').conflicts([
        'encoders',
        'holdOut',
      ]),
    )
    .option('--json', 'print the errors as JSON')
    .action(async (folder: string, options: Options<Training>) => {
      const { evaluation, notes } = await run('word-prosody.evaluate', { folder, ...options }, options.seed);
      warn(notes);
      if (options.json) printJson(evaluation);
      else console.log(alignColumns(evaluationTable(evaluation)));
    });

  onFolder('render', 'Write the natural, oracle, predicted and baseline versions of each sentence')
    .requiredOption('--model <file>', modelHelp)
    .requiredOption('--out <folder>', 'the folder to write into')
    .option('--held-out', 'only the sentences that the model has not learnt from')
    .action(async (folder: string, options: Options<Applying>) => {
      const { sentences, notes } = await run('word-prosody.render', { folder, ...options });
      warn(notes);
      console.log(`Wrote four versions of ${sentences} sentences to ${options.out}.`);
    });

  command
    .command('ratings')
    .description('Sum up the ratings of a listening test')
    .argument('<ratings...>', 'tables of listener,sentence,natural,oracle,predicted,baseline')
    .option('--json', 'print the summary as JSON')
    .action(async (paths: string[], { json }: { json?: boolean }) => {
      const summary = await run('word-prosody.summariseRatings', { paths });
      if (json) printJson(summary);
      else console.log([alignColumns(ratingsTable(summary)), screeningNote(summary)].join('\n').trimEnd());
    });
}

function withTraining(command: Command, holdOut: number): Command {
  return command
    .option('--encoders <list>', `any of ${contextEncoders.join(',')}`, parseEncoders, defaultEncoders)
    .option('--hold-out <share>', 'the share of the sentences to test on', parseShare, holdOut)
    .addOption(seedOption());
}

function parseEncoders(text: string): ContextEncoder[] {
  const names = new Set(text.split(',').map((name) => name.trim().toLowerCase()));
  const encoders = contextEncoders.filter((name) => names.has(name));
  if (encoders.length < names.size)
    throw new InvalidArgumentError(`Give any of ${contextEncoders.join(',')}.`);
  return encoders;
}

function parseShare(text: string): number {
  const share = parseNumber(text);
  if (share < 0 || share >= 1) throw new InvalidArgumentError('Give a number from 0 to under 1.');
  return share;
}

function warn(notes: readonly string[]): void {
  for (const note of notes) console.error(note);
}

function show({ evaluation, notes }: ContextReport, out: string): void {
  warn(notes);
  console.log(`Wrote ${out}.`);
  if (evaluation) console.log(alignColumns(evaluationTable(evaluation)));
}
