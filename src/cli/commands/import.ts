import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors';
import { counted, printable } from '../../base/display-text';
import { parseList } from '../options';
import { allowOverwriting, run } from '../run';

interface Options {
  out: string;
  file?: string;
  value?: string;
  by?: string[];
  scale?: 'semitones' | 'octaves';
  force?: boolean;
}

export function define(command: Command): void {
  command
    .description('Make a corpus from a table with one row, or one column, for each pitch point')
    .argument('<table>', 'the table to import, or an RTTM file of speaker turns')
    .requiredOption('--out <data>', 'the corpus to write')
    .option('--file <column>', 'the column that names the recording (default: file, filename, …)')
    .option('--value <column>', 'the column of pitch values (default: f0, pitch, …)')
    .option('--by <columns>', 'further columns that tell contours apart, with commas between', parseList)
    .addOption(
      new Option('--scale <unit>', 'the unit of values that are not in Hz').choices(['semitones', 'octaves']),
    )
    .option('--force', 'the same as --overwrite')
    .action(async (table: string, { file, value, force, ...options }: Options) => {
      if (force) allowOverwriting();
      if (/\.rttm$/i.test(table)) {
        if ((file ?? value ?? options.by ?? options.scale) !== undefined)
          throw new InputError(
            'An RTTM file has no columns or pitch, so it takes only --out and --overwrite.',
          );
        const { rowCount } = await run('classify.importRttm', { rttm: table, ...options });
        console.log(
          `Wrote ${counted(rowCount, 'turn')} to ${options.out}. "tunemap extract FOLDER --out ${options.out}" adds their contours.`,
        );
        return;
      }
      const report = await run('extract.importTable', {
        table,
        fileColumn: file,
        valueColumn: value,
        ...options,
      });
      const layout = report.layout === 'long' ? 'row' : 'column';
      console.log(
        `Wrote ${counted(report.rowCount, 'contour')} to ${options.out}, from one ${layout} for each point.`,
      );
      for (const note of report.notes) console.log(printable(note));
    });
}
