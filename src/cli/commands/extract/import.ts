import type { Command } from 'commander';
import { importOptions } from '../../../analyses/extract/import/options';
import { counted, printable } from '../../../base/display-text';
import { InputError } from '../../../base/errors';
import { defineOptions } from '../../../base/options';
import { unitNames } from '../../../corpus/contours/pitch-scale';
import { withFlags } from '../../flags';
import { allowOverwriting, run } from '../../run';
import { unknownUnitNote } from '../../unknown-unit';

const options = defineOptions({
  ...importOptions,
  force: { kind: 'switch', title: 'The same as --overwrite' },
});

export function define(command: Command): void {
  command
    .description('Make a corpus from a table with one row, or one column, for each pitch point')
    .argument('<table>', 'the table to import, or an RTTM file of speaker turns');
  withFlags(command, options, async (table, { out, force, ...settings }) => {
    if (force) allowOverwriting();
    if (/\.rttm$/i.test(table)) {
      if (Object.keys(settings).length > 0)
        throw new InputError('An RTTM file has no columns or pitch, so it takes only --out and --overwrite.');
      const { rowCount } = await run('classify.importRttm', { rttm: table, out });
      console.log(
        `Wrote ${counted(rowCount, 'turn')} to ${out}. "tunemap extract FOLDER --out ${out}" adds their contours.`,
      );
      return;
    }
    const { layout, rowCount, unit, notes } = await run('extract.importTable', { table, out, ...settings });
    const inUnit = unit === 'unknown' ? '' : ` in ${unitNames[unit]}`;
    console.log(
      `Wrote ${counted(rowCount, 'contour')}${inUnit} to ${out}, from one ${layout === 'long' ? 'row' : 'column'} for each point.`,
    );
    for (const note of notes) console.log(printable(note));
    if (unit === 'unknown') console.log(unknownUnitNote(out));
  });
}
