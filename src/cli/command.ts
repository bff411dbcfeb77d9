import type { Command } from 'commander';

/** What `commands/TASK/index.ts` exports. Loading only the command that was asked for keeps start-up short. */
export type Commands = Record<
  string,
  () => Promise<{ define: (command: Command) => void; hidden?: boolean }>
>;
