import { spawnSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createFiles } from '../../src/runtime/files';
import { GitFile } from '../../src/runtime/git';
import { installMergeDriver } from '../../src/runtime/merge-driver';
import { cliPath } from '../support/cli';
import { folderWith } from '../support/folders';
import { labelled, repositoryWith } from '../support/team';

/** Two branches that label neighbouring rows, which git alone cannot merge. */
function diverged(name = 'data.csv') {
  const repository = repositoryWith({ [name]: labelled('    ') });
  const { folder, git, commit, run } = repository;
  expect(run('install-merge-driver')).toMatchObject({ status: 0, stderr: '' });
  commit('Merge by cell');
  git('switch', '--create', 'theirs');
  commit('Their labels', { [name]: labelled(' R R') });
  git('switch', 'main');
  commit('Our labels', { [name]: labelled('F F ') });

  /** The script runs in the driver's Node before Tunemap does. */
  function merge(script = '') {
    const preload = join(folderWith({ 'preload.cjs': script }), 'preload.cjs');
    const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
    return spawnSync('git', ['merge', '--no-edit', 'theirs'], { cwd: folder, env, encoding: 'utf8' });
  }
  return { ...repository, merge };
}

test("it merges by cell when VS Code's executable runs it", () => {
  const { merge, read } = diverged();
  expect([merge("process.versions.electron = '35.5.1'").status, read()]).toEqual([0, labelled('FRFR')]);
});

test.each([
  ['crashes while loading', 'throw new Error()'],
  ['ends without having done anything', 'process.exit(0)'],
  ['is killed', "process.kill(process.pid, 'SIGKILL')"],
  ['fails after it has written', "process.on('exit', () => (process.exitCode = 1))"],
])('git merges by line, and says so, if the driver %s', (_, script) => {
  const { folder, merge, read } = diverged();
  expect(merge(script)).toMatchObject({ status: 1, stderr: expect.stringContaining('merging by line') });
  const rows = (labels: string) => labelled(labels).replace(/.*\r\n/, '');
  expect(read()).toBe(
    `file,label,f0\r\n<<<<<<< ours\r\n${rows('F F ')}||||||| base\r\n${rows('    ')}=======\r\n${rows(' R R')}>>>>>>> theirs\r\n`,
  );
  expect(readdirSync(folder)).toEqual(['.git', '.gitattributes', 'data.csv']);
});

test('it outlives the update that moves the extension', async () => {
  const { folder, merge, read } = diverged();
  const extensions = join(folderWith({ "Zoë's 100% [own]/other": '' }), "Zoë's 100% [own]");
  const file = await GitFile.at(join(folder, 'data.csv'));
  await installMergeDriver(createFiles(), file, join(extensions, 'tunemap.tunemap-0.1.0/dist/cli.js'));
  symlinkSync(dirname(dirname(cliPath)), join(extensions, 'tunemap.tunemap-0.2.0'), 'junction');
  expect([merge().status, read()]).toEqual([0, labelled('FRFR')]);
});

test.each(['données 2.csv'.normalize('NFD'), 'no\u00a0break [1].csv', "#it's $HOME.csv"])(
  'it is used for %s',
  (name) => {
    const { merge, read, git } = diverged(name);
    expect([merge().status, read(name)]).toEqual([0, labelled('FRFR')]);
    // As git on macOS spells it.
    expect(git('check-attr', 'merge', '--', name.normalize())).toContain('merge: tunemap');
  },
);

test('installing it says so if git does not follow the rule', () => {
  const { run, write } = repositoryWith({ 'data.csv': labelled('F') });
  write('.git/info/attributes', '*.csv merge=union\n');
  expect(run('install-merge-driver')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('does not follow'),
  });
});
