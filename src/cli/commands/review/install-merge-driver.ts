import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import type { Command } from 'commander';
import { InputError, isInputError } from '../../../base/errors';
import { loadCorpus } from '../../../corpus/table/corpus';
import { GitFile } from '../../../runtime/git';
import { installMergeDriver } from '../../../runtime/merge-driver';
import { files } from '../../run';

export function define(command: Command): void {
  command
    .description('Have git merge corpora by cell in this clone')
    .argument('[data...]', 'the corpus CSVs; by default, all in this folder and below')
    .action(async (named: string[]) => {
      for (const path of named) await loadCorpus(files, { path });
      for (const path of named.length > 0 ? named : await findCorpora()) {
        const attributes = await installMergeDriver(
          files,
          await GitFile.at(path),
          realpathSync(process.argv[1]),
        );
        console.log(`Git now merges ${path} by cell. Commit ${relative('.', attributes)}.`);
      }
      console.log('Run this command once in each other clone.');
    });
}

async function findCorpora(): Promise<string[]> {
  const found: string[] = [];
  for (const path of await files.list('.')) {
    if (!/\.[ct]sv$/i.test(path) || path.includes('.maps/')) continue;
    try {
      found.push((await loadCorpus(files, { path })).path);
    } catch (error) {
      if (!isInputError(error)) throw error;
    }
  }
  if (found.length === 0)
    throw new InputError('No CSV with a "file" column is in this folder. Name the corpus.');
  return found;
}
