import type { Command } from 'commander';
import { extractOptions } from '../../../analyses/extract/options';
import { InputError } from '../../../base/errors';
import { describeRow } from '../../../corpus/table/corpus';
import { counted, printable } from '../../../base/display-text';
import { jsonOptions, withFlags } from '../../flags';
import { printJson, run } from '../../run';

export function define(command: Command): void {
  command
    .description('Make a corpus from a folder of recordings, or add new recordings to one')
    .argument('<folder>', 'recordings, Pitch files or PitchTiers, with any TextGrids, at any depth');
  withFlags(
    command,
    { ...extractOptions, ...jsonOptions },
    async (folder, _, { out, force, json, ...settings }) => {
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
    },
  );
}
