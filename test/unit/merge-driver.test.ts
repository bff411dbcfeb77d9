import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createFiles } from '../../src/runtime/files';
import { GitFile } from '../../src/runtime/git';
import { installMergeDriver, renewMergeDriver } from '../../src/runtime/merge-driver';
import { folderWith } from '../support/folders';
import { repositoryIn } from '../support/git';

test.each([
  ['follows an update of the extension', '/extensions/old/cli.js', /'\/extensions\/new\/cli\.js'/],
  ['that the command line installed is left alone', '/npm/cli.js', /'\/npm\/cli\.js'/],
  ['is not installed unasked', undefined, /^$/],
])('the merge driver %s', async (_, installedFrom, expected) => {
  const folder = folderWith({ 'data.csv': 'file\na\n' });
  repositoryIn(folder);
  const file = await GitFile.at(join(folder, 'data.csv'));
  if (installedFrom) await installMergeDriver(createFiles(), file, installedFrom);
  await renewMergeDriver(file, '/extensions/new/cli.js', '/extensions');
  expect(await file.setting('merge.tunemap.driver')).toMatch(expected);
});
