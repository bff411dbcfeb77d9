import type { Command } from 'commander';
import type { ContextReport } from '../../../analyses/word-prosody/folder-jobs';
import {
  evaluateOptions,
  predictOptions,
  ratingsOptions,
  renderOptions,
  trainOptions,
} from '../../../analyses/word-prosody/options';
import { evaluationTable, ratingsTable, screeningNote } from '../../../analyses/word-prosody/reports';
import { seedOptions } from '../../../base/options';
import { alignColumns } from '../../evaluation-report';
import { jsonOptions, withFlags } from '../../flags';
import { printJson, run } from '../../run';

export function define(command: Command): void {
  command.description('Learn the prosody of words, predict it from their text, and hear the difference');
  const onFolder = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .argument('<folder>', 'recordings, TextGrids and transcripts, at any depth');

  withFlags(
    onFolder('train', 'Train both stages, and the baseline'),
    { ...trainOptions, ...seedOptions },
    async (folder, { seed, ...input }) =>
      show(await run('word-prosody.train', { folder, ...input }, seed), input.out),
  );

  withFlags(
    onFolder('predict', 'Make a corpus of words, with embeddings, predicted prosody and surprise'),
    predictOptions,
    async (folder, input) => show(await run('word-prosody.predict', { folder, ...input }), input.out),
  );

  withFlags(
    onFolder('evaluate', 'Train on some sentences, and measure the errors on the others'),
    { ...evaluateOptions, ...jsonOptions, ...seedOptions },
    async (folder, { json, seed, ...input }) => {
      const { evaluation, notes } = await run('word-prosody.evaluate', { folder, ...input }, seed);
      warn(notes);
      if (json) printJson(evaluation);
      else console.log(alignColumns(evaluationTable(evaluation)));
    },
  );

  withFlags(
    onFolder('render', 'Write the natural, oracle, predicted and baseline versions of each sentence'),
    renderOptions,
    async (folder, input) => {
      const { sentences, notes } = await run('word-prosody.render', { folder, ...input });
      warn(notes);
      console.log(`Wrote four versions of ${sentences} sentences to ${input.out}.`);
    },
  );

  withFlags(
    command
      .command('ratings')
      .description('Sum up the ratings of a listening test')
      .argument('<ratings...>', 'tables of listener,sentence,natural,oracle,predicted,baseline'),
    { ...ratingsOptions, ...jsonOptions },
    async (paths: string[], { json, model }) => {
      const summary = await run('word-prosody.summariseRatings', { paths, model });
      if (json) printJson(summary);
      else console.log([alignColumns(ratingsTable(summary)), screeningNote(summary)].join('\n').trimEnd());
    },
  );
}

function warn(notes: readonly string[]): void {
  for (const note of notes) console.error(note);
}

function show({ evaluation, notes }: ContextReport, out: string): void {
  warn(notes);
  console.log(`Wrote ${out}.`);
  if (evaluation) console.log(alignColumns(evaluationTable(evaluation)));
}
