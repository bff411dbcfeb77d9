import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { max } from 'd3-array';
import type { Side } from '../corpus/compare/align';
import { otherSide, type SideNames } from '../corpus/compare/sides';
import { GitFile } from './git';
import { literally, undefinedIfRefused } from './run-git';

const authorsNamed = 2;

/** A side's name, and the commits that it brings, as `git log` takes them. */
interface Line {
  name: string;
  commits: string[];
}

type Operation = Record<Side, Line> & { own: Side };

/**
 * Names the sides of whatever git is merging into this file, by branch and author. Undefined if it is merging
 * nothing. While a merge driver runs, git has not yet recorded a conflict, nor what a stash or cherry-pick brings.
 */
export async function nameSides(path: string, { inDriver = false } = {}): Promise<SideNames | undefined> {
  try {
    const file = await GitFile.at(path);
    if (!inDriver && (await ask(file, 'ls-files', '--unmerged', '--', literally(file.path))) === '')
      return undefined;
    const [operation, renames] = await Promise.all([findOperation(file, inDriver), file.renames()]);
    const paths = [file.path, ...renames.map(({ from }) => from)];
    const [user, ours, theirs] = await Promise.all([
      userOf(file),
      authorsOf(file, paths, operation.ours),
      authorsOf(file, paths, operation.theirs),
    ]);
    // People share an address, or use several, so the name counts as well.
    const likeness = (authors: string[][]): number =>
      max(authors, (author) => author.filter((part, at) => part.toLowerCase() === user[at]).length) ?? 0;
    const likenesses = { ours: likeness(ours), theirs: likeness(theirs) };
    const { own } = operation;
    const isOthers = operation[own].commits.length > 0 && likenesses[otherSide(own)] > likenesses[own];
    return {
      ours: titled(operation.ours, ours),
      theirs: titled(operation.theirs, theirs),
      own: isOthers ? otherSide(own) : own,
    };
  } catch (error) {
    return undefinedIfRefused(error);
  }
}

async function findOperation(file: GitFile, inDriver: boolean): Promise<Operation> {
  const state = (name: string): Promise<string> =>
    readFile(join(file.gitFolder, name), 'utf8').then(
      (text) => text.trim(),
      () => '',
    );
  const here = (await ask(file, 'branch', '--show-current')) || (await nameOf(file, 'HEAD'));

  for (const folder of ['rebase-merge', 'rebase-apply']) {
    const onto = await state(`${folder}/onto`);
    if (!onto) continue;
    const tip = await state(`${folder}/orig-head`);
    const branch = (await state(`${folder}/head-name`)).replace(/^refs\/heads\/|^detached HEAD$/g, '');
    return {
      ours: { name: await nameOf(file, onto), commits: [`${tip}..${onto}`] },
      theirs: { name: branch || (await nameOf(file, tip)), commits: [`${onto}..${tip}`] },
      own: 'theirs',
    };
  }

  // Git tells a driver of the commit that it merges only by the name of a variable.
  const told = Object.keys(process.env).map((name) => /^GITHEAD_([\da-f]{40,})$/.exec(name)?.[1]);
  const [merged] = inDriver
    ? told.filter(Boolean)
    : [(await state('MERGE_HEAD')).split('\n')[0] || /^commit (\w+)/m.exec(await state('SQUASH_MSG'))?.[1]];
  if (merged) {
    return {
      ours: { name: here, commits: [`${merged}..HEAD`] },
      theirs: { name: await nameOf(file, merged), commits: [`HEAD..${merged}`] },
      own: 'ours',
    };
  }

  const ours = { name: here, commits: ['--max-count=1', 'HEAD'] };
  if (inDriver) return { ours, theirs: { name: 'the incoming change', commits: [] }, own: 'ours' };
  const [picked, reverted] = [await state('CHERRY_PICK_HEAD'), await state('REVERT_HEAD')];
  if (picked)
    return { ours, theirs: { name: await nameOf(file, picked), commits: [`${picked}^!`] }, own: 'ours' };
  if (reverted)
    return { ours, theirs: { name: `the revert of ${reverted.slice(0, 7)}`, commits: [] }, own: 'theirs' };
  // A stash clashes with what came since it was made, which a rebase puts below the user's own last commit.
  const stashedOn = await file.find('refs/stash^');
  const since = stashedOn && ['--cherry-pick', '--right-only', `${stashedOn}...HEAD`];
  return {
    ours: since ? { name: here, commits: since } : ours,
    theirs: { name: 'your stashed changes', commits: [] },
    own: 'theirs',
  };
}

/** A branch that ends in the commit, a local one first, or else its short id. */
async function nameOf(file: GitFile, commit: string): Promise<string> {
  const format = '--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)';
  const names = await ask(
    file,
    'for-each-ref',
    `--points-at=${commit}`,
    format,
    'refs/heads',
    'refs/remotes',
  );
  return names.split('\n')[0] || ask(file, 'rev-parse', '--short', '--verify', '--end-of-options', commit);
}

/** The name and address of each who changed the file under any of its `paths`, the latest first. */
async function authorsOf(file: GitFile, paths: string[], { commits }: Line): Promise<string[][]> {
  if (commits.length === 0) return [];
  const options = ['--no-merges', '--no-show-signature', '--format=%aN%x00%aE'];
  const lines = (await ask(file, 'log', ...options, ...commits, '--', ...paths.map(literally))).split('\n');
  return [...new Set(lines)].filter(Boolean).map((line) => line.split('\0'));
}

/** The name and address, in lower case. */
function userOf(file: GitFile): Promise<string[]> {
  return Promise.all(
    ['user.name', 'user.email'].map(async (key) =>
      (await ask(file, 'config', '--default=', '--get', key)).toLowerCase(),
    ),
  );
}

function titled({ name }: Line, authors: string[][]): string {
  const names = [...new Set(authors.map(([author]) => author))];
  const more = names.length > authorsNamed ? ' and others' : '';
  return names.length > 0 ? `${name} (${names.slice(0, authorsNamed).join(', ')}${more})` : name;
}

async function ask(file: GitFile, ...args: string[]): Promise<string> {
  return (await file.git(args)).toString().trim();
}
