import type { Command } from 'commander';
import { driverStatus } from '../../../runtime/merge-driver';
import { define as defineMerge } from './merge';

export const hidden = true;

/** `merge` as git runs it, with exit codes of its own. */
export function define(command: Command): void {
  defineMerge(command);
  command.hook('postAction', () => {
    process.exitCode = process.exitCode ? driverStatus.clashes : driverStatus.merged;
  });
}
