import type { Command } from 'commander';
import { counted, printable } from '../../base/display-text';
import { run } from '../run';

interface Options {
  out: string;
  speaker?: string;
  voicing?: boolean;
}

export function define(command: Command): void {
  command
    .description('Track the pitch of recordings, and write a table of time and f0 for each')
    .argument('<audio...>', 'recordings, or folders of them')
    .requiredOption('--out <folder>', 'where to write NAME.csv')
    .option('--speaker <regex>', 'its first group, found in the file name, is the speaker')
    .option('--voicing', 'add a column with the probability of voicing')
    .action(async (paths: string[], options: Options) => {
      const { written, fromPraat, reasons } = await run('inspect.writePitchTables', {
        paths,
        outFolder: options.out,
        speakerPattern: options.speaker,
        withVoicing: options.voicing,
      });
      for (const reason of reasons) console.error(printable(`tunemap: ${reason}`));
      const origin = fromPraat > 0 ? `, ${fromPraat} from Pitch or PitchTier files` : '';
      if (written > 0) console.log(`Wrote ${counted(written, 'track')} to ${options.out}${origin}.`);
      if (reasons.length > 0) process.exitCode = written > 0 ? 1 : 2;
    });
}
