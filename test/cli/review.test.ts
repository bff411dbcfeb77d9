import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { repositoryIn } from '../support/git';
import { labelled, repositoryWith } from '../support/team';

function workspace(files: Record<string, string>) {
  const cwd = folderWith(files);
  const run = (...args: string[]) => tunemap(args, { cwd });
  const json = (...args: string[]) => JSON.parse(run(...args, '--json').stdout);
  return { cwd, run, json, read: (name = 'data.csv') => readFileSync(join(cwd, name), 'utf8') };
}

const repository = (labels: string) => repositoryWith({ 'data.csv': labelled(labels) });

describe('tunemap check', () => {
  const files = { 'labels.csv': 'label\nF\n', 'audio/r0.wav': '', 'audio/r1.WAV': '' };

  it('passes a sound corpus', () => {
    const { run, json } = workspace({ ...files, 'data.csv': labelled('F ') });
    expect(run('check', 'data.csv').status).toBe(0);
    expect(json('check', 'data.csv')).toMatchObject({ rows: 2, labels: { F: 1 }, problems: [] });
  });

  it('fails on unknown labels, missing audio and duplicate keys', () => {
    const { status, stdout } = workspace({ ...files, 'data.csv': `${labelled('FX ')}r0,,[1]\n` }).run(
      'check',
      'data.csv',
    );
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^data.csv:3: .*"X" is not in labels.csv.*\ndata.csv:4: Cannot find.*\ndata.csv:5: Duplicate key/,
    );
  });
});

describe('tunemap label', () => {
  it('sets and clears cells, whatever signs they hold', () => {
    const { run, read } = workspace({ 'data.csv': 'file,label\na=1.wav,\nb,Fall\nc,\n' });
    expect(run('label', 'data.csv', '--set', 'a=1==H', 'b=', '--set', 'c=-H, low').status).toBe(0);
    expect(read()).toBe('file,label\na=1.wav,=H\nb,\nc,"-H, low"\n');
  });

  it('writes nothing unless each name means one row', () => {
    const text = 'file,start,end,label\na,0,1,\na,1.5,2,\nb,0,1,\n';
    const { run, read } = workspace({ 'data.csv': text });
    expect(run('label', 'data.csv', '--set', 'b=X', 'a=X')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('lines 2, 3'),
    });
    expect(run('label', 'data.csv', '--set', 'z=X').status).toBe(2);
    expect(read()).toBe(text);
    run('label', 'data.csv', '--set', 'a@1.5=X', 'a:2=Y');
    expect(read()).toBe(text.replace('0,1,', '0,1,Y').replace('2,', '2,X'));
  });
});

describe('tunemap diff', () => {
  it('compares with a commit or the index', () => {
    const { folder: cwd, run, json, git } = repository('FF');
    writeFileSync(join(cwd, 'data.csv'), labelled('RF'));
    git('add', 'data.csv');
    writeFileSync(join(cwd, 'data.csv'), labelled('RR'));
    expect(run('diff', 'data.csv', '--rev', 'main').stdout).toBe(
      '2 cells changed\n\nlabel: F → R (2)\n  r0\n  r1\n',
    );
    expect(json('diff', 'data.csv', '--rev', ':0').changes).toEqual([
      { file: 'r1', line: 3, column: 'label', old: 'F', new: 'R' },
    ]);
  });

  it('never lets git take a revision for an option', () => {
    const { folder: cwd, run } = repository('F');
    expect(run('diff', 'data.csv', '--rev=--output=leak')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('knows no branch'),
    });
    expect(existsSync(join(cwd, 'leak'))).toBe(false);
  });

  it('says why there is nothing to compare with', () => {
    const { cwd, run } = workspace({ 'data.csv': labelled('F') });
    const args = ['diff', 'data.csv', '--rev', 'HEAD'];
    expect(tunemap(args, { cwd, env: { PATH: '' } }).stderr).toContain('Git is not installed');
    expect(run(...args).stderr).toContain('not in a git repository');
    repositoryIn(cwd);
    expect(run(...args).stderr).toContain('no commits yet');
  });

  it('keeps labels as text in Markdown', () => {
    const { run } = workspace({
      'a.csv': 'file,label\na,L*H\n',
      'b.csv': 'file,label\na,"`<img>\n# @all"\n',
    });
    expect(run('diff', 'a.csv', 'b.csv', '--markdown').stdout).toBe(
      '### 1 cell changed\n\n#### `label`: `L*H` → `` `<img> # @all `` (1)\n\n- `a`\n',
    );
  });
});

describe('git merge', () => {
  function diverged(ours: string, theirs: string, { driver = true } = {}) {
    const repo = repository('    ');
    if (driver) {
      expect(repo.run('install-merge-driver').status).toBe(0);
      repo.commit('Merge by cell');
    }
    repo.diverge(labelled(ours), labelled(theirs));
    return { ...repo, status: repo.attempt('merge', '--no-edit', 'theirs').status };
  }

  it('merges labels on alternate rows clean with the driver', () => {
    const { status, read } = diverged('F F ', ' R R');
    expect([status, read()]).toEqual([0, labelled('FRFR')]);
  });

  it('conflicts without it, and "tunemap merge FILE" then settles that', () => {
    const { status, read, run } = diverged('F F ', ' R R', { driver: false });
    expect(status).toBe(1);
    expect(run('check', 'data.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('conflict markers'),
    });
    expect([run('merge', 'data.csv').status, read()]).toEqual([0, labelled('FRFR')]);
  });

  it('marks only the row that truly clashes, and the history shows how it was settled', () => {
    const { status, read, commit, json } = diverged('FF  ', ' R R');
    const row = (label: string) => `r1,${label},"[1.5, 1]"`;
    const conflict = [
      '<<<<<<< ours',
      row('F'),
      '||||||| base',
      row(''),
      '=======',
      row('R'),
      '>>>>>>> theirs',
    ];
    expect([status, read()]).toEqual([1, labelled('FF R').replace(row('F'), conflict.join('\r\n'))]);

    commit('Settle the clash', { 'data.csv': labelled('FX R') });
    expect(json('history', 'data.csv', 'r1')[0]).toMatchObject({ subject: 'Settle the clash', new: 'X' });
    expect(json('history', 'data.csv', 'r3')).toMatchObject([
      { author: 'Second annotator', old: '', new: 'R' },
      { subject: 'Add the corpus' },
    ]);
  });

  it('falls back on markers by line when the driver cannot read a side', () => {
    const repo = repository('F');
    repo.run('install-merge-driver', 'data.csv');
    repo.commit('Merge by cell');
    repo.diverge(labelled('R'), 'no corpus\n');
    expect(repo.attempt('merge', 'theirs').status).toBe(1);
    expect(repo.read()).toMatch(/<<<<<<< ours.*no corpus/s);
  });
});

describe('tunemap history', () => {
  it('follows a renamed corpus', () => {
    const { git, commit, run } = repository('F         ');
    git('mv', '--', 'data.csv', '-new name.csv');
    commit('Rename');
    commit('Listen again', { '-new name.csv': labelled('R         ') });
    expect(run('history', './-new name.csv', 'r0').stdout).toMatch(
      /^\w{7} .* F → R {2}Listen again\n.* \(no row\) → F {2}Add the corpus\n$/,
    );
  });
});

describe('tunemap agree', () => {
  const text = 'file,a,b,c\nr0,F,F,R\nr1,R,F,\nr2,R,R,R\nr3,No label,F,\n';

  it('compares columns and files', () => {
    const { json } = workspace({ 'data.csv': text, 'other.csv': 'file,a\nr2,R\nr0,F\n' });
    expect(json('agree', 'data.csv', '--columns', 'a,b')).toMatchObject({
      n: 3,
      observed: 2 / 3,
      kappa: expect.closeTo(0.4),
    });
    expect(json('agree', 'data.csv', '--columns', 'a', '--with', 'other.csv')).toMatchObject({
      n: 2,
      kappa: 1,
      alpha: 1,
    });
  });

  it('votes into a further column, and into no other', () => {
    const { run, read } = workspace({ 'data.csv': text });
    expect(run('agree', 'data.csv', '--columns', 'a,b,c', '--majority', 'A').status).toBe(2);
    run('agree', 'data.csv', '--columns', 'a,b,c', '--majority', 'final');
    expect(read()).toBe('file,a,b,c,final\nr0,F,F,R,F\nr1,R,F,,\nr2,R,R,R,R\nr3,No label,F,,F\n');
  });
});

it.each([
  ['ours', 'theirs'],
  ['theirs', 'ours'],
])('reports a row that %s removed and %s labelled as a clash, also from its markers', (remover, editor) => {
  const base = labelled('F  ');
  const { run, read } = workspace({
    base,
    [remover]: base.replace(/r1.*\r\n/, ''),
    [editor]: labelled('FR '),
  });
  for (const args of [['base', 'ours', 'theirs'], ['ours']]) {
    const { status, stderr } = run('merge', ...args);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${remover} removed the row`)]);
    expect(read('ours')).toMatch(/<<<<<<<[^]*r1,R,/);
  }
});
