#!/usr/bin/env node
import { existsSync, realpathSync, statSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { InputError, isInputError } from '../base/errors';
import { commands } from './commands';
import { allowOverwriting } from './run';

const overwriteHelp = 'let a result replace a file of yours that git holds no copy of';

const program = new Command('tunemap')
  .description(description)
  .version(version)
  .option('--overwrite', overwriteHelp)
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'tunemap:')) })
  .showHelpAfterError('Add --help to see how the command is used.')
  .exitOverride();
const asked = process.argv[2];
for (const name of Object.hasOwn(commands, asked) ? [asked] : Object.keys(commands)) {
  const { define, hidden } = await commands[name]();
  define(program.command(name, { hidden }));
}

for (const command of program.commands.flatMap((parent) => [parent, ...parent.commands])) {
  if (command.options.some(({ long }) => long === '--out'))
    command.addHelpText('after', `\nAdd --overwrite to ${overwriteHelp}.`);
}
program.on('option:overwrite', allowOverwriting);

// A reader such as `head` may close the pipe before all is written.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? undefined : 2),
);

program.hook('preAction', (_, command) => {
  const { out } = command.opts<{ out?: string }>();
  if (out === undefined || !existsSync(out) || !statSync(out).isFile()) return;
  // Only the system's own realpath knows that DATA.csv is data.csv on Windows and macOS.
  if (
    command.args.some((input) => existsSync(input) && realpathSync.native(input) === realpathSync.native(out))
  ) {
    throw new InputError(`--out names the input, ${out}, which would be overwritten.`);
  }
});

try {
  // Left to itself, commander takes the script's path for a command when VS Code's executable runs it.
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (!(error instanceof CommanderError))
    console.error(isInputError(error) ? `tunemap: ${error.commandLine ?? error.message}` : error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
