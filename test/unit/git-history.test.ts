import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GitFile } from '../../src/runtime/git';
import { labelHistory } from '../../src/runtime/label-history';
import { corpusOf } from '../support/tables';
import { labelled, repositoryWith } from '../support/team';

const labelsIn = (bytes: Uint8Array | string) => corpusOf(String(bytes)).labels();
const fileIn = (folder: string) => GitFile.at(join(folder, 'data.csv'));
const historyIn = async (folder: string) => labelHistory(await fileIn(folder), (bytes) => labelsIn(bytes)[0]);

test("a merge that overrules a colleague is the label's last change", async () => {
  const { folder, git, commit } = repositoryWith({ 'data.csv': labelled(' ') });
  git('branch', 'theirs');
  commit('Ours', { 'data.csv': labelled('F') });
  git('switch', 'theirs');
  commit('Theirs', { 'data.csv': labelled('R') });
  git('switch', 'main');
  git('merge', '--strategy=ours', '--message=Keep ours', 'theirs');
  const history = await historyIn(folder);
  expect(history[0].new).toBe('F');
  expect(history.map(({ subject }) => subject)).toEqual(expect.arrayContaining(['Ours', 'Theirs']));
});

test('the newest entry always has the committed label, so that only another is called not committed', async () => {
  const branch = fc.constantFrom('main', 'a', 'b');
  const step = fc.record({
    on: branch,
    from: fc.option(branch, { freq: 2 }),
    label: fc.constantFrom(...' FR'),
    other: fc.constantFrom(...' X'),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 10 }), async (steps) => {
    const { folder, git, attempt, write, read } = repositoryWith({ 'data.csv': labelled('  ') });
    for (const name of ['a', 'b']) git('branch', name);
    for (const { on, from, label, other } of steps) {
      git('switch', on);
      if (from) attempt('merge', '--no-commit', '--no-ff', from);
      write('data.csv', labelled(label + other));
      git('commit', '--all', '--allow-empty', '--message=Step');
    }
    expect((await historyIn(folder))[0].new).toBe(labelsIn(read())[0]);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('each branch is compared with where it parted from the other, also in the middle of merging it', async () => {
  const { folder, git, attempt, diverge } = repositoryWith({ 'data.csv': labelled('  ') });
  diverge(labelled('F '), labelled(' R'));
  const file = await fileIn(folder);
  const atFork = async (revision: string) => labelsIn(await file.read(await file.mergeBase(revision)));
  expect([await atFork('theirs'), await file.branchesAhead()]).toMatchObject([
    ['', ''],
    [{ name: 'theirs', author: 'Second annotator' }],
  ]);
  git('switch', 'theirs');
  expect([await atFork('main'), labelsIn(await file.read('main'))]).toEqual([
    ['', ''],
    ['F', ''],
  ]);
  attempt('merge', 'main');
  expect(await atFork('main')).toEqual(['F', '']);
});
