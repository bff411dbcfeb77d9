import type { Command } from 'commander';
import type { Source } from '../../../analyses/accents/corpus';
import {
  evaluationOptions,
  inputOptions,
  labelOptions,
  learningOptions,
  modelFileOptions,
  syllableCorpusOptions,
} from '../../../analyses/accents/options';
import { toneKinds, type LabelSettings } from '../../../analyses/accents/settings';
import { counted, printable } from '../../../base/display-text';
import { InputError } from '../../../base/errors';
import { defineOptions, seedOptions, settleOptions } from '../../../base/options';
import { readCorpusSettings } from '../../../corpus/settings/settings';
import { formatResult, formatSyllables, reportSkipped } from './report';
import { jsonOptions, tableOptions, withFlags } from '../../flags';
import { files, printJson, run, writeOutput } from '../../run';

const folderHelp = 'TextGrids with recordings or Pitch files, at any depth';
const sourceHelp = `${folderHelp}; or a corpus from \`accents corpus\``;
const tierOptions = { ...inputOptions, ...labelOptions };

const predictOptions = defineOptions({
  model: modelFileOptions.model,
  ...inputOptions,
  ...tableOptions,
  confidence: { kind: 'switch', title: 'Add columns of confidences' },
  textGrids: {
    kind: 'path',
    path: 'folder',
    title: 'Also write copies of the TextGrids, with the labels as tiers',
    flag: 'textgrids',
  },
});

export function define(command: Command): void {
  command.description('Label each syllable with its pitch accent and boundary tone');
  const onFolder = (name: string, description: string, help = folderHelp): Command =>
    command.command(name).description(description).argument('<folder>', help);

  withFlags(
    onFolder('train', 'Learn from labelled tiers, and save the model', sourceHelp),
    { ...tierOptions, ...learningOptions, out: modelFileOptions.out, ...seedOptions },
    async (path, { method, out, seed, ...tiers }) => {
      const report = await run('accents.trainTones', { ...(await sourceOf(path, tiers)), method, out }, seed);
      reportSkipped(report.skipped);
      for (const { kind, syllableCount, labels } of report.learnt) {
        console.log(
          printable(`Learnt ${kind} labels from ${counted(syllableCount, 'syllable')}: ${labels.join(', ')}`),
        );
      }
      console.log(`Wrote ${out}.`);
    },
  );

  withFlags(
    onFolder(
      'predict',
      'Label every syllable with a saved model, whose tiers and speaker pattern are the defaults',
    ),
    predictOptions,
    async (folder, { model, out, confidence, textGrids, ...inputs }) => {
      const { syllables, skipped } = await run('accents.predictTones', { folder, model, inputs, textGrids });
      reportSkipped(skipped);
      await writeOutput(out, formatSyllables(syllables, confidence));
    },
  );

  withFlags(
    onFolder('evaluate', 'Test on speakers or sentences that are left out', sourceHelp),
    { ...tierOptions, ...evaluationOptions, ...jsonOptions, ...seedOptions },
    async (path, { method, split, json, seed, ...tiers }) => {
      const result = await run(
        'accents.evaluateTones',
        { ...(await sourceOf(path, tiers)), method, split },
        seed,
      );
      reportSkipped(result.skipped);
      if (json) printJson(result);
      else console.log(formatResult(result));
    },
  );

  withFlags(
    onFolder('corpus', 'Make a corpus with a row for each syllable, to label and correct on the map'),
    syllableCorpusOptions,
    async (folder, { out, ...tiers }) => {
      const given = settleOptions(labelOptions, tiers);
      const isStored = (await readCorpusSettings(files, out)).tones && (await files.stat(out));
      const labels = isStored ? given : await withToneTiers(folder, given, { mayLack: true });
      const input = { folder, inputs: settleOptions(inputOptions, tiers), labels, out };
      const { rowCount, skipped, notes } = await run('accents.createSyllableCorpus', input);
      reportSkipped(skipped);
      for (const note of notes) console.log(printable(note));
      console.log(`${out}: ${counted(rowCount, 'syllable')}.`);
    },
  );

  withFlags(
    command
      .command('tiers')
      .description('Write the labels of a corpus of syllables into copies of its TextGrids')
      .argument('<data>', 'from `accents corpus`'),
    defineOptions({
      out: { kind: 'path', path: 'folder', title: 'A new folder for the copies', required: true },
    }),
    async (path, { out }) => {
      const { fileCount, skipped } = await run('accents.writeTiers', { corpus: { path }, out });
      reportSkipped(skipped);
      console.log(`${out}: ${counted(fileCount, 'TextGrid')}.`);
    },
  );
}

async function sourceOf(path: string, tiers: object): Promise<Source> {
  if ((await files.stat(path))?.isFolder === false) {
    if (Object.keys(tiers).length === 0) return { corpus: { path } };
    throw new InputError(`${path} is a corpus, which has its own labels. Options for tiers need a folder.`);
  }
  const labels = await withToneTiers(path, settleOptions(labelOptions, tiers));
  return { folder: path, inputs: settleOptions(inputOptions, tiers), labels };
}

/** Finds the labelled tiers if none is named. */
async function withToneTiers(
  folder: string,
  options: LabelSettings,
  { mayLack = false } = {},
): Promise<LabelSettings> {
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
