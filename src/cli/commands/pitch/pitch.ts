import type { Command } from 'commander';
import { pitchTableOptions } from '../../../analyses/pitch/options';
import { counted, printable } from '../../../base/display-text';
import { withFlags } from '../../flags';
import { run } from '../../run';

export function define(command: Command): void {
  command
    .description('Track the pitch of recordings, and write a table of time and f0 for each')
    .argument('<audio...>', 'recordings, or folders of them');
  withFlags(command, pitchTableOptions, async (paths: string[], input) => {
    const { written, fromPraat, reasons } = await run('pitch.writePitchTables', { paths, ...input });
    for (const reason of reasons) console.error(printable(`tunemap: ${reason}`));
    const origin = fromPraat > 0 ? `, ${fromPraat} from Pitch or PitchTier files` : '';
    if (written > 0) console.log(`Wrote ${counted(written, 'track')} to ${input.outFolder}${origin}.`);
    if (reasons.length > 0) process.exitCode = written > 0 ? 1 : 2;
  });
}
