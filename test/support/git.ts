import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A real repository in `folder`, with what the folder holds not yet committed. */
export function repositoryIn(folder: string) {
  const attempt = (...args: string[]) => spawnSync('git', args, { cwd: folder, encoding: 'utf8' });
  const git = (...args: string[]): string => {
    const { status, stdout, stderr } = attempt(...args);
    if (status !== 0) throw new Error(`git ${args.join(' ')}: ${stdout}${stderr}`);
    return stdout;
  };
  const commit = (
    subject: string,
    files: Record<string, string | Uint8Array> = {},
    author = 'Tester',
  ): void => {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    git('add', '--all');
    git('commit', '--message', subject, '--author', `${author} <test@example.org>`);
  };
  /** Commits one version of data.csv on the branch `theirs` and another on `main`. */
  const diverge = (ours: string | Uint8Array, theirs: string | Uint8Array): void => {
    git('switch', '--create', 'theirs');
    commit('Their labels', { 'data.csv': theirs }, 'Second annotator');
    git('switch', 'main');
    commit('Our labels', { 'data.csv': ours }, 'First annotator');
  };
  git('init', '--initial-branch=main');
  const settings = {
    'user.name': 'Tester',
    'user.email': 'test@example.org',
    'commit.gpgsign': 'false',
    'core.autocrlf': process.env.TUNEMAP_TEST_AUTOCRLF ?? 'false',
  };
  for (const [key, value] of Object.entries(settings)) git('config', key, value);
  return { folder, git, attempt, commit, diverge };
}
