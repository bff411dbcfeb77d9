import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors';
import { describeRow } from '../../corpus/table/corpus';
import { samplings, units, type ExtractionSettings } from '../../corpus/settings/extraction';
import { counted, printable } from '../../base/display-text';
import { parseCount } from '../options';
import { printJson, run } from '../run';

interface Options extends Partial<ExtractionSettings> {
  out: string;
  force?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .description('Make a corpus from a folder of recordings, or add new recordings to one')
    .argument('<folder>', 'recordings, Pitch files or PitchTiers, with any TextGrids, at any depth')
    .requiredOption('--out <data>', 'the corpus; if it exists, its labels and settings are kept')
    .addOption(
      new Option(
        '--sample <way>',
        'the voiced stretch, or five points in each stressed vowel (default: whole)',
      ).choices(samplings),
    )
    .option('--points <count>', 'how many points a whole contour has (default: 30)', parseCount)
    .addOption(new Option('--unit <unit>', 'what a row is (default: utterance)').choices(units))
    .option('--tier <name>', 'the tier whose labelled intervals are the rows')
    .option('--speaker <regex>', 'its first group is the speaker; or "one", or "each" (default: guessed)')
    .option(
      '--meta <table>',
      'a table of info, labels, speakers or other columns, joined by the column that names the recordings',
    )
    .option('--phones-tier <name>', 'the tier of phones (default: found by name)')
    .option(
      '--interest-tier <name>',
      'the tier that marks the words whose vowels count (default: woi, if there is one)',
    )
    .option('--vowels <which>', 'stressed, primary, all, or a regular expression (default: stressed)')
    .option('--force', 'also replace contours that you typed, or that another program wrote')
    .option('--json', 'print the report as JSON')
    .action(async (folder: string, { out, force, json, ...settings }: Options) => {
      const report = await run('extract.extract', { folder, out, settings, force });
      const { rowCount, recordingCount, skipped, notes } = report;
      if (json) printJson(report);
      else {
        for (const { file, stretch, text, reason } of skipped) {
          console.log(
            printable(`Skipped ${describeRow(file, stretch)}${text ? ` (${text})` : ''}: ${reason}`),
          );
        }
        for (const note of notes) console.log(printable(note));
      }
      if (rowCount === 0)
        throw new InputError(`Nothing in ${folder} gave a contour, so ${out} was not written.`);
      if (!json)
        console.log(
          `${out}: ${counted(rowCount, 'row')} from ${counted(recordingCount, 'recording')}, ${skipped.length} skipped.`,
        );
    });
}
