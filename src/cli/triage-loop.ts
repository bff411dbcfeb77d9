// The subcommands of `triage` that improve its scores: choose, train, score and similar.
import { Option, type Command } from 'commander';
import { describeTraining } from '../analyses/triage/describe-training';
import type { TrainInput } from '../analyses/triage/train';
import type { ModelAccess } from '../base/pretrained';
import { loadCorpus } from '../corpus/table/corpus';
import { RowFinder } from '../corpus/keys/find-row';
import { saveLabelChanges } from '../corpus/labels/label-set';
import { formatTable } from '../formats/csv/write';
import { roundTo } from '../formats/numbers';
import { counted } from '../base/display-text';
import { editInPlace } from './edit-in-place';
import { addModelOptions } from './model-options';
import { oneRow, rowNameHelp } from './one-row';
import { parseCount, parseList, seedOption } from './options';
import { files, printJson, run, writeOutput } from './run';

type TrainOptions = Omit<TrainInput, 'corpus' | 'targets' | 'adaptTo'> & {
  target?: string[];
  adaptTo?: string;
  json?: boolean;
  seed?: number;
};

export function defineTriageLoop(triage: Command): void {
  const onCorpus = (name: string, description: string): Command =>
    triage.command(name).description(description).argument('<data>', 'the corpus');

  onCorpus(
    'choose',
    'Draw the segments whose labels would tell most, as a second-opinion sample for each annotator',
  )
    .requiredOption('--annotators <names>', 'separated by commas; each gets a column label_NAME', parseList)
    .option('--count <number>', 'how many segments', parseCount, 100)
    .addOption(seedOption())
    .action(
      async (path: string, { seed, ...options }: { annotators: string[]; count: number; seed?: number }) => {
        const { rows, columns, labels } = await editInPlace(path, (_, corpus) =>
          run('triage.chooseSegments', { corpus, ...options }, seed),
        );
        if (labels.length > 0)
          await saveLabelChanges(
            files,
            path,
            labels.map((to) => ({ to })),
          );
        console.log(`Chose ${counted(rows.length, 'segment')}, to be labelled in ${columns.join(', ')}.`);
      },
    );

  addModelOptions(onCorpus('train', 'Train a model of arousal from labels, ratings or comparisons'))
    .requiredOption('--out <file>', 'the model to write')
    .addOption(
      new Option('--method <name>', 'default: ranker if there are comparisons, else svm').choices([
        'svm',
        'ranker',
      ]),
    )
    .addOption(new Option('--features <set>', 'default: acoustic').choices(['acoustic', 'wav2vec2']))
    .option(
      '--target <columns>',
      'numbers, or low, medium and high; several are averaged (default: label and label_NAME)',
      parseList,
    )
    .option('--high <labels>', 'the labels that mean high arousal; all others mean low', parseList)
    .option('--group <column>', 'held out together in testing (default: speaker, or else file)')
    .option('--adapt-to <data>', 'a corpus of unlabelled segments that the ranker will be used on')
    .option('--json', 'print the report as JSON')
    .addOption(seedOption())
    .action(async (path: string, { target, adaptTo, json, seed, ...options }: TrainOptions) => {
      const input = {
        ...options,
        corpus: { path },
        targets: target,
        adaptTo: adaptTo === undefined ? undefined : { path: adaptTo },
      };
      const report = await run('triage.trainArousal', input, seed);
      if (json) printJson(report);
      else console.log(describeTraining(report).join('\n'));
    });

  addModelOptions(onCorpus('score', 'Score the rows of a corpus with a model, in place'))
    .requiredOption('--model <file>', 'a trained model of arousal')
    .action(async (path: string, options: ModelAccess & { model: string }) => {
      const { cells } = await editInPlace(path, async (_, corpus) => ({
        cells: await run('triage.scoreCorpus', { corpus, ...options }),
      }));
      console.log(`Scored ${counted(new Set(cells.map(({ row }) => row)).size, 'row')} of ${path}.`);
    });

  onCorpus('similar', 'List the segments that are most like one in manner')
    .requiredOption('--to <row>', rowNameHelp)
    .option('--count <number>', 'how many', parseCount, 20)
    .option('--out <file>', 'the table to write (default: standard output)')
    .action(async (path: string, { to, count, out }: { to: string; count: number; out?: string }) => {
      const corpus = await loadCorpus(files, { path });
      const row = oneRow(corpus, to, new RowFinder(corpus).named(to));
      const similar = await run('triage.findSimilar', { corpus: { path }, row, count });
      const rows = similar.map((found) => [...corpus.keyCells(found.row), roundTo(found.likeness, 3)]);
      await writeOutput(out, formatTable([...corpus.keyColumns, 'likeness'], rows));
    });
}
