import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { nameSides } from '../../src/runtime/merge-sides';
import { repositoryWith } from '../support/team';

function repository(base: string) {
  const repo = repositoryWith({ 'data.csv': base });
  repo.run('install-merge-driver', 'data.csv');
  repo.commit('Merge by cell');
  // With core.autocrlf, a checkout has other line ends.
  const read = (name?: string) => repo.read(name).replaceAll('\r\n', '\n');
  const merge = (ours: string, theirs: string) => {
    repo.diverge(ours, theirs);
    return { ...repo.attempt('merge', '--no-edit', 'theirs'), text: read() };
  };
  return { ...repo, read, merge, path: join(repo.folder, 'data.csv') };
}

describe('a moved boundary', () => {
  const words = (middle: number, label = '') =>
    `file,start,end,word,label\na,0,${middle},no,${label}\na,${middle},2,way,\n`;

  it('merges with a label, and is one row in the diff', () => {
    const { merge, run } = repository(words(1));
    expect(merge(words(1, 'H*'), words(1.2))).toMatchObject({ status: 0, text: words(1.2, 'H*') });
    expect(run('diff', 'data.csv', '--rev', 'HEAD~2').stdout).toMatch(/^3 cells changed\n/);
  });

  it('clashes with another move, and doubles no row', () => {
    const { merge, run } = repository(words(1));
    const { status, stderr } = merge(words(0.9), words(1.2));
    expect(status).toBe(1);
    expect(stderr).toContain('boundaries: main (First annotator) end 0.9, theirs (Second annotator) end 1.2');
    expect(run('merge', 'data.csv').stderr).toContain('2 clashes');
  });

  it('keeps its history, however far it has come', () => {
    const word = (start: number, label: string) => ({
      'data.csv': `file,start,end,word,label\na,${start},${start + 10},no,${label}\n`,
    });
    const { commit, run } = repository(word(0, 'L*')['data.csv']);
    for (const start of [4, 8, 12]) commit('Move it', word(start, 'L*'));
    commit('Listen again', word(12, 'H*'));
    const changes = JSON.parse(run('history', 'data.csv', 'a', '--json').stdout);
    expect(changes.map(({ subject }) => subject)).toEqual(['Listen again', 'Add the corpus']);
  });
});

it('never gives one side’s contour the other’s reference pitch', () => {
  const row = (cells: string) => `file,f0_ref,f0\na,${cells}\n`;
  const { status, stderr, text } = repository(row('200,[1]')).merge(row('100,[1]'), row('200,[2]'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('contour: main')]);
  expect(text).not.toContain('100,[2]');
});

it('stops at a row that was added to a corpus which the other side sampled anew', () => {
  const [old, anew] = ['[1 2 3]', '[1 2 3 4]'].map((f0) => `file,f0\na,${f0}\n`);
  const { status, stderr } = repository(old).merge(anew, `${old}b,[5 6 7]\n`);
  expect([status, stderr]).toEqual([1, expect.stringContaining('sampled the corpus in another way')]);
});

it('merges a renamed column, which keeps its history', () => {
  const table = (name: string, label: string) => `file,${name}\na,F\nb,${label}\n`;
  const { merge, run } = repository(table('label', ''));
  const merged = merge(table('label', 'R'), table('tune', ''));
  expect(merged).toMatchObject({ status: 0, text: table('tune', 'R') });
  const changes = JSON.parse(run('history', 'data.csv', 'a', '--column', 'tune', '--json').stdout);
  expect(changes.map(({ subject }) => subject)).toEqual(['Add the corpus']);
});

describe('a map that both sides stored', () => {
  function merged(theirMethod: string) {
    const { folder, git, commit, attempt, read } = repository('file,label\na,\n');
    const store = (method: string, seed: number): void => {
      mkdirSync(join(folder, 'data.maps'), { recursive: true });
      commit('Store the map', {
        'data.maps/Map.csv': `file,x,y\na,${seed},0\n`,
        'data.maps/Map.json': JSON.stringify({ version: 1, method, settings: {}, seed }),
      });
    };
    git('switch', '--create', 'theirs');
    store(theirMethod, 2);
    git('switch', 'main');
    store('tsne', 1);
    return { status: attempt('merge', '--no-edit', 'theirs').status, read };
  }

  it('merges, with the places and the seed of one side', () => {
    const { status, read } = merged('tsne');
    expect([status, read('data.maps/Map.csv')]).toEqual([0, 'file,x,y\na,1,0\n']);
    expect(JSON.parse(read('data.maps/Map.json')).seed).toBe(1);
  });

  it('conflicts if they are different maps', () => {
    expect(merged('umap').status).toBe(1);
  });
});

describe('the sides of a clash', () => {
  const labelled = (label: string) => `file,label\na,${label}\n`;
  const [first, second] = ['main (First annotator)', 'theirs (Second annotator)'];
  function diverged(user: string) {
    const repo = repository(labelled(''));
    repo.diverge(labelled('F'), labelled('R'));
    repo.git('config', 'user.name', user);
    return repo;
  }

  it.each([
    ['merge', 'First annotator', { ours: first, theirs: second, own: 'ours' }],
    ['merge', 'Second annotator', { ours: first, theirs: second, own: 'theirs' }],
    ['merge --squash', 'First annotator', { ours: first, theirs: second, own: 'ours' }],
    ['cherry-pick', 'First annotator', { ours: first, theirs: second, own: 'ours' }],
    ['rebase', 'First annotator', { ours: second, theirs: first, own: 'theirs' }],
    ['rebase --apply', 'Someone else', { ours: second, theirs: first, own: 'theirs' }],
  ])('are named in a %s by %s', async (command, user, names) => {
    const { attempt, path } = diverged(user);
    expect(await nameSides(path)).toBeUndefined();
    expect(attempt(...command.split(' '), 'theirs').status).toBe(1);
    expect(await nameSides(path)).toEqual(names);
  });

  it('are named by the driver in a rebase', () => {
    expect(diverged('First annotator').attempt('rebase', 'theirs').stderr).toContain(
      `label: ${second} R, ${first} F`,
    );
  });

  it('keep their authors where one side renamed the file', async () => {
    const table = (label: string) => labelled(label) + 'b,Fall\nc,Fall\nd,Fall\n';
    const { git, attempt, commit, diverge, folder } = repository(table(''));
    diverge(table('F'), table('R'));
    git('mv', 'data.csv', 'tunes.csv');
    commit('Rename the corpus', {}, 'First annotator');
    expect(attempt('merge', 'theirs').status).toBe(1);
    expect(await nameSides(join(folder, 'tunes.csv'))).toMatchObject({ ours: first, theirs: second });
  });

  it('give a stash to the user', async () => {
    const { git, attempt, path } = diverged('Second annotator');
    writeFileSync(path, labelled('X'));
    git('stash');
    git('switch', 'theirs');
    expect(attempt('stash', 'pop').status).toBe(1);
    expect(await nameSides(path)).toEqual({ ours: second, theirs: 'your stashed changes', own: 'theirs' });
  });

  it('name whoever changed the file since the stash, below the last commit too', async () => {
    const { git, attempt, commit, path } = repository('file,label\na,\nb,\n');
    git('switch', '--create', 'theirs');
    commit('Label a', { 'data.csv': 'file,label\na,R\nb,\n' }, 'Second annotator');
    git('switch', 'main');
    commit('Label b', { 'data.csv': 'file,label\na,\nb,F\n' }, 'First annotator');
    writeFileSync(path, 'file,label\na,F\nb,F\n');
    attempt('rebase', '--autostash', 'theirs');
    expect((await nameSides(path))?.ours).toContain('Second annotator');
  });
});

it('merges by cell where each side has merged the other, and settled a clash', () => {
  const table = (a: string, b = '', c = '') => ({ 'data.csv': `file,label\na,${a}\nb,${b}\nc,${c}\n` });
  const { git, attempt, commit, diverge, read } = repository(table('')['data.csv']);
  diverge(table('F')['data.csv'], table('R')['data.csv']);
  git('branch', 'earlier');
  attempt('merge', 'theirs');
  commit('Settle', table('F', 'ours'));
  git('switch', 'theirs');
  attempt('merge', 'earlier');
  commit('Settle', table('F', '', 'theirs'));
  git('switch', 'main');
  expect(attempt('merge', '--no-edit', 'theirs').status).toBe(0);
  expect(read()).toBe(table('F', 'ours', 'theirs')['data.csv']);
});

it('takes only those with a sample for raters, and settles no row that one has yet to label', () => {
  const header = 'file,label,label_gold,label_b,label_b_order';
  const { run, read, commit, git, attempt } = repository(`${header}\nr0,F,R,F,1\nr1,R,R,,2\nr2,F,F,,\n`);
  git('switch', '--create', 'rater');
  commit('Finish the sample', { 'data.csv': read().replace('R,R,,2', 'R,R,F,2') });
  git('switch', 'main');
  const { stdout, stderr } = run('agree', 'data.csv', '--majority', 'final', '--json');
  expect(JSON.parse(stdout).raters).toEqual(['label', 'label_b']);
  expect(stderr).toContain('Left 1 row open');
  commit('Settle');
  expect(attempt('merge', '--no-edit', 'rater').status).toBe(0);
  expect(run('agree', 'data.csv', '--majority', 'final').stderr).toContain('left 1 tie');
  expect(read()).toBe(`${header},final\nr0,F,R,F,1,F\nr1,R,R,F,2,\nr2,F,F,,,F\n`);
});
