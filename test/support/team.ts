import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tunemap } from './cli';
import { folderWith } from './folders';
import { repositoryIn } from './git';

/** A corpus with one row for each character, whose label it is. */
export const labelled = (labels: string): string =>
  `file,label,f0\r\n${[...labels].map((label, row) => `r${row},${label.trim()},"[1.5, ${row}]"\r\n`).join('')}`;

/** A repository with these files committed, and the command line to run in it. */
export function repositoryWith(files: Record<string, string | Uint8Array>) {
  const cwd = folderWith(files);
  const repository = repositoryIn(cwd);
  repository.commit('Add the corpus');
  const run = (...args: string[]) => tunemap(args, { cwd });
  return {
    ...repository,
    run,
    json: (...args: string[]) => JSON.parse(run(...args, '--json').stdout),
    read: (name = 'data.csv') => readFileSync(join(cwd, name), 'utf8'),
    write: (name: string, content: string) => writeFileSync(join(cwd, name), content),
  };
}
