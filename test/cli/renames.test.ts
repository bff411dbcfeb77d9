import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { labelled, repositoryWith } from '../support/team';

const settings = { audio: 'sounds', extract: { points: 12, meta: 'meta.csv' } };
const map = 'file,x,y\nr0,1,2\nr1,3,4\n';

function project() {
  const repository = repositoryWith({
    'data.csv': labelled('FF'),
    'tunemap.json': JSON.stringify({ version: 1, corpora: { 'data.csv': settings } }),
    'data.maps/PCA.csv': map,
    'data.pairs.csv': 'higher_file,lower_file\nr0,r1\n',
    'labels.csv': 'label\nF\nR\n',
    'meta.csv': 'file,speaker\nr0,a\nr1,b\n',
    'sounds/r0.wav': '',
    'sounds/r1.wav': '',
  });
  repository.run('install-merge-driver', 'data.csv');
  repository.commit('Merge by cell');
  const has = (name: string) => existsSync(join(repository.folder, name));
  const renames = (name: string) =>
    repository.json('check', name).problems.filter(({ kind }) => kind === 'renamed');
  return { ...repository, has, renames };
}

type Project = ReturnType<typeof project>;

const ways: [string, (repository: Project) => void][] = [
  ['not staged', ({ folder }) => renameSync(join(folder, 'data.csv'), join(folder, 'tunes é.csv'))],
  ['staged', ({ git }) => git('mv', 'data.csv', 'tunes é.csv')],
  ['committed', ({ git, commit }) => (git('mv', 'data.csv', 'tunes é.csv'), commit('Rename'))],
  [
    'committed in two steps',
    ({ git, commit }) => {
      git('mv', 'data.csv', 'between.csv');
      commit('Rename');
      git('mv', 'between.csv', 'tunes é.csv');
      commit('Rename again');
    },
  ],
];

describe.each(ways)('a rename that is %s', (_, rename) => {
  it('is followed by diff and history', () => {
    const repository = project();
    const { git, write, json } = repository;
    git('tag', 'before');
    rename(repository);
    write('tunes é.csv', labelled('RR'));
    for (const revision of ['before', ':0'])
      expect(json('diff', 'tunes é.csv', '--rev', revision).changes).toMatchObject([
        { old: 'F' },
        { old: 'F' },
      ]);
    expect(json('history', 'tunes é.csv', 'r0')).toMatchObject([{ subject: 'Add the corpus', new: 'F' }]);
  });

  it('fails the check until it is mended', () => {
    const repository = project();
    const { run, git, read, has } = repository;
    rename(repository);
    expect(run('check', 'tunes é.csv', '--no-audio')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('from data.csv. Its settings, maps, compared pairs and merge driver'),
    });
    expect(run('check', 'tunes é.csv', '--mend').status).toBe(0);
    expect(JSON.parse(read('tunemap.json')).corpora).toMatchObject({ 'tunes é.csv': settings });
    expect(read('tunemap.json') + read('.gitattributes')).not.toContain('data.');
    expect([read('tunes é.maps/PCA.csv'), has('tunes é.pairs.csv'), has('data.maps')]).toEqual([
      map,
      true,
      false,
    ]);
    expect(git('check-attr', 'merge', '--', 'tunes é.csv')).toContain('merge: tunemap');
  });
});

it('knows a corpus by its rows where every line changed with the name', () => {
  const { git, commit, json, renames } = project();
  git('rm', 'data.csv', 'meta.csv');
  commit('Relabel and rename', { 'tunes.csv': labelled('RR') });
  expect(git('show', '--name-status')).not.toMatch(/^R/m);
  expect(json('history', 'tunes.csv', 'r1')).toMatchObject([{ old: 'F', new: 'R' }, { new: 'F' }]);
  expect(renames('tunes.csv')).toEqual([expect.not.objectContaining({ minor: true })]);
});

it('takes neither a copy nor an unrelated corpus for the old one', () => {
  const { git, commit, run, renames } = project();
  commit('Copy', { 'copy.csv': labelled('FF') });
  expect(renames('copy.csv')).toEqual([]);
  git('rm', 'data.csv');
  commit('Start again', { 'other.csv': 'file,label,f0\nx,F,"[7, 8]"\n' });
  expect(run('diff', 'other.csv', '--rev', 'HEAD^').stderr).toContain('is not in HEAD^');
});

it('leaves alone what belongs to a new corpus with the old name', () => {
  const { git, commit, json, renames } = project();
  git('mv', 'data.csv', 'pilot.csv');
  commit('Rename');
  commit('The main study', { 'data.csv': labelled('RR') });
  expect(renames('pilot.csv')).toEqual([]);
  expect(json('history', 'pilot.csv', 'r0')).toMatchObject([{ subject: 'Add the corpus' }]);
});

it('keeps the recordings, the table of speakers and the labels of a corpus that moves to another folder', () => {
  const { folder, git, run, read, write } = project();
  mkdirSync(join(folder, 'study/data.maps'), { recursive: true });
  git('mv', 'data.csv', 'study');
  write('study/data.maps/PCA.csv', 'made since');
  expect(run('check', 'study/data.csv', '--mend').status).toBe(0);
  expect(JSON.parse(read('study/tunemap.json')).corpora['data.csv']).toMatchObject({
    audio: '../sounds',
    extract: { points: 12, meta: '../meta.csv' },
  });
  expect(read('study/labels.csv')).toBe(read('labels.csv'));
  expect(readdirSync(join(folder, 'study/data.maps')).map((name) => read(`study/data.maps/${name}`))).toEqual(
    [map, 'made since'],
  );
});

it('finds the recordings that lay beside a corpus with no settings', () => {
  const { folder, git, run } = repositoryWith({ 'data.csv': labelled('F'), 'audio/r0.wav': '' });
  mkdirSync(join(folder, 'tables'));
  git('mv', 'data.csv', 'tables');
  expect([[], ['--mend']].map((flags) => run('check', 'tables/data.csv', ...flags).status)).toEqual([1, 0]);
});

it('guesses at a rename outside git', () => {
  const { folder, run, has, renames } = project();
  rmSync(join(folder, '.git'), { recursive: true });
  renameSync(join(folder, 'data.csv'), join(folder, 'tunes.csv'));
  expect(renames('tunes.csv')).toMatchObject([{ minor: true }]);
  expect([run('check', 'tune.csv', '--mend').status, has('data.maps')]).toEqual([2, true]);
  expect([run('check', 'tunes.csv', '--mend').status, has('tunes.maps/PCA.csv')]).toEqual([0, true]);
});

it("merges, and credits, a colleague's labels that were given under the old name", () => {
  const { git, commit, run, json, read } = repositoryWith({ 'data.csv': labelled('          ') });
  run('install-merge-driver');
  commit('Merge by cell');
  git('branch', 'theirs');
  git('mv', 'data.csv', 'tunes.csv');
  run('check', 'tunes.csv', '--mend');
  commit('Rename', { 'tunes.csv': labelled('F         ') });
  git('switch', 'theirs');
  commit('Their label', { 'data.csv': labelled(' R        ') }, 'Second annotator');
  expect(json('diff', 'data.csv', '--rev', 'main').changes).toHaveLength(2);
  git('switch', 'main');
  git('merge', '--no-edit', 'theirs');
  expect(read('tunes.csv')).toBe(labelled('FR        '));
  expect(json('history', 'tunes.csv', 'r1')).toMatchObject([
    { author: 'Second annotator' },
    { subject: 'Add the corpus' },
  ]);
});
