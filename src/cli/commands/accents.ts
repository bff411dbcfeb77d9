import { Option, type Command } from 'commander';
import type { FolderSource } from '../../analyses/accents/material';
import {
  inputSchema,
  presets,
  splits,
  toneKinds,
  toneMethods,
  type InputSettings,
  type LabelSettings,
  type Split,
  type ToneMethod,
} from '../../analyses/accents/settings';
import { InputError } from '../../base/errors';
import { counted, printable } from '../../base/display-text';
import { formatResult, formatSyllables, reportSkipped } from '../accents-report';
import { seedOption } from '../options';
import { files, printJson, run, writeOutput } from '../run';

type FolderOptions = InputSettings & Omit<LabelSettings, 'presets'> & { preset?: LabelSettings['presets'] };
type LearningOptions = FolderOptions & { method?: ToneMethod; seed?: number };
type PredictOptions = InputSettings & {
  model: string;
  out?: string;
  textgrids?: string;
  confidence?: boolean;
};

const folderHelp = 'TextGrids with recordings or Pitch files, at any depth';

export function define(command: Command): void {
  command.description('Label each syllable with its pitch accent and boundary tone');

  addLearningOptions(command.command('train').description('Learn from labelled tiers, and save the model'))
    .requiredOption('--out <model>', 'the model to write')
    .action(async (path: string, options: LearningOptions & { out: string }) => {
      const { method, out, seed } = options;
      const report = await run(
        'accents.trainTones',
        { ...(await sourceOf(path, options)), method, out },
        seed,
      );
      reportSkipped(report.skipped);
      for (const { kind, syllableCount, labels } of report.learnt) {
        console.log(
          printable(`Learnt ${kind} labels from ${counted(syllableCount, 'syllable')}: ${labels.join(', ')}`),
        );
      }
      console.log(`Wrote ${out}.`);
    });

  addInputOptions(command.command('predict').argument('<folder>', folderHelp))
    .description('Label every syllable with a saved model, whose tiers and speaker pattern are the defaults')
    .requiredOption('--model <model>', 'from `accents train`')
    .option('--out <table>', 'the table to write (default: standard output)')
    .option('--confidence', 'add columns of confidences')
    .option('--textgrids <folder>', 'also write copies of the TextGrids with the labels as tiers')
    .action(async (folder: string, options: PredictOptions) => {
      const input = {
        folder,
        model: options.model,
        inputs: inputSchema.parse(options),
        textGrids: options.textgrids,
      };
      const { syllables, skipped } = await run('accents.predictTones', input);
      reportSkipped(skipped);
      await writeOutput(options.out, formatSyllables(syllables, options.confidence));
    });

  addLearningOptions(
    command.command('evaluate').description('Test on speakers or sentences that are left out'),
  )
    .addOption(
      new Option('--split <by>', 'what is left out (default: speaker, if there are several)').choices(splits),
    )
    .option('--json', 'print the figures as JSON')
    .action(async (path: string, options: LearningOptions & { split?: Split; json?: boolean }) => {
      const { method, split, seed } = options;
      const result = await run(
        'accents.evaluateTones',
        { ...(await sourceOf(path, options)), method, split },
        seed,
      );
      reportSkipped(result.skipped);
      if (options.json) printJson(result);
      else console.log(formatResult(result));
    });

  addLabelOptions(command.command('corpus').argument('<folder>', folderHelp))
    .description('Make a corpus with a row for each syllable, to label and correct on the map')
    .requiredOption('--out <data>', 'the corpus; if it exists, it is brought up to date and keeps its labels')
    .action(async (folder: string, options: FolderOptions & { out: string }) => {
      const { rowCount, skipped, notes } = await run('accents.createSyllableCorpus', {
        ...folderSource(folder, await withToneTiers(folder, options, { mayLack: true })),
        out: options.out,
      });
      reportSkipped(skipped);
      for (const note of notes) console.log(printable(note));
      console.log(`${options.out}: ${counted(rowCount, 'syllable')}.`);
    });

  command
    .command('tiers')
    .description('Write the labels of a corpus of syllables into copies of its TextGrids')
    .argument('<data>', 'from `accents corpus`')
    .requiredOption('--out <folder>', 'a new folder for the copies')
    .action(async (path: string, { out }: { out: string }) => {
      const { fileCount, skipped } = await run('accents.writeTiers', { corpus: { path }, out });
      reportSkipped(skipped);
      console.log(`${out}: ${counted(fileCount, 'TextGrid')}.`);
    });
}

function addInputOptions(command: Command): Command {
  return command
    .option(
      '--syllables <tier>',
      'the syllables; no other tier is then guessed (default: guessed, or made from phones)',
    )
    .option('--words <tier>', 'the words')
    .option('--phones <tier>', 'the phones')
    .option('--parts-of-speech <tier>', 'a tag under each word')
    .option('--english', 'tag the words as English (default: if the phones are ARPAbet)')
    .option('--speaker <regex>', 'its first group is the speaker; or "one", or "each" (default: guessed)');
}

function addLabelOptions(command: Command): Command {
  return addInputOptions(command)
    .option('--accents <tier>', 'the pitch accents, as intervals or points (default: found by their look)')
    .option('--boundaries <tier>', 'the boundary tones, which may be on the same tier')
    .option('--label-map <csv>', 'folds labels: columns from and to')
    .addOption(new Option('--preset <name...>', 'further folds').choices(presets));
}

function addLearningOptions(command: Command): Command {
  return addLabelOptions(command)
    .argument('<folder>', `${folderHelp}; or a corpus from \`accents corpus\``)
    .addOption(new Option('--method <method>', 'how trees are grown (default: forest)').choices(toneMethods))
    .addOption(seedOption());
}

function folderSource(folder: string, options: FolderOptions): FolderSource {
  const { accents, boundaries, labelMap, preset } = options;
  return {
    folder,
    inputs: inputSchema.parse(options),
    labels: { accents, boundaries, labelMap, presets: preset },
  };
}

async function sourceOf(path: string, options: FolderOptions) {
  const source = folderSource(path, options);
  if ((await files.stat(path))?.isFolder === false) {
    if (Object.values({ ...source.inputs, ...source.labels }).every((value) => value === undefined))
      return { corpus: { path } };
    throw new InputError(`${path} is a corpus, which has its own labels. Options for tiers need a folder.`);
  }
  return folderSource(path, await withToneTiers(path, options));
}

/** Finds the labelled tiers if none is named. */
async function withToneTiers(
  folder: string,
  options: FolderOptions,
  { mayLack = false } = {},
): Promise<FolderOptions> {
  if ((options.accents ?? options.boundaries) !== undefined) return options;
  const { tiers } = await run('accents.surveyTiers', { folder });
  const advice = 'Name the labelled tiers with --accents or --boundaries.';
  const [accents, boundaries] = toneKinds.map((kind) => {
    const names = tiers.filter(({ tones }) => tones.includes(kind)).map(({ name }) => name);
    if (names.length < 2) return names.at(0);
    throw new InputError(printable(`The ${kind} labels could be on "${names.join('" or "')}". ${advice}`));
  });
  const found = Object.entries({ accents, boundaries }).filter(([, name]) => name !== undefined);
  if (found.length === 0) {
    if (mayLack) return options;
    const names = tiers.map(({ name }) => name).join(', ');
    throw new InputError(
      printable(`No tier has labels such as H* or L%. ${advice} The tiers are: ${names}.`),
    );
  }
  console.error(printable(`Using ${found.map(([option, name]) => `--${option} ${name}`).join(' ')}`));
  return { ...options, accents, boundaries };
}
