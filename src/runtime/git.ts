import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../base/errors';
import type { CorpusBytes } from '../corpus/table/corpus';
import { findRenames, renamedFrom, type Rename } from './git-renames';
import { physicalPath } from './replace';
import { literally, parseRawDiff, runGit, undefinedIfRefused } from './run-git';

/** Stands for the staged version wherever a revision is asked for. No branch can have this name. */
export const indexRevision = ':0';

export interface Commit {
  id: string;
  author: string;
  /** ISO 8601. */
  date: string;
  subject: string;
  isMerge: boolean;
  /** The file's content after the commit, and in each parent that had it otherwise. */
  blob: string;
  parentBlobs: string[];
}

export interface Branch {
  name: string;
  /** Of its last commit. */
  author: string;
  date: string;
}

/** A file in a git work tree. Everything that stops git from answering is an `InputError` that says why. */
export class GitFile {
  private foundRenames?: Promise<Rename[]>;

  private constructor(
    /** The top of the work tree. */
    readonly root: string,
    /** From the top, with `/`. */
    readonly path: string,
    /** Where git keeps this work tree's HEAD and index. */
    readonly gitFolder: string,
  ) {}

  static async at(path: string): Promise<GitFile> {
    // Git knows a linked corpus by its real name, and keeps only the target's name for the link.
    const real = await physicalPath(path);
    const place = await runGit(dirname(real), [
      'rev-parse',
      '--show-cdup',
      '--show-prefix',
      '--absolute-git-dir',
    ]);
    const [wayUp, prefix, gitFolder] = place.toString().split('\n');
    return new GitFile(resolve(dirname(real), wayUp), prefix + basename(real), gitFolder);
  }

  /** The file as a commit or the index has it. Unlike `git show`, cat-file runs no textconv program. */
  async read(revision: string): Promise<Uint8Array> {
    return this.readBlob(await this.blobIn(revision));
  }

  /** The id of the file's content in a revision, under whatever name it has there. */
  async blobIn(revision: string): Promise<string> {
    const { path } = this;
    const isIndex = /^:[0-3]$/.test(revision);
    const source = isIndex ? revision : await this.resolve(revision);
    const blob = (await this.find(`${source}:${path}`)) ?? (await this.blobUnderOtherName(source));
    if (blob) return blob;
    throw new InputError(
      isIndex
        ? `${path} is not staged, or is in the middle of a merge.`
        : `${path} is not in ${revision}. Commit it first, or compare it with another file.`,
    );
  }

  readBlob(id: string): Promise<Uint8Array> {
    return this.git(['cat-file', 'blob', id]);
  }

  /** The names that the file had before, the latest first. */
  renames(): Promise<Rename[]> {
    return (this.foundRenames ??= findRenames(this));
  }

  /** The commits that changed the file, newest first, across renames. */
  async log(): Promise<Commit[]> {
    await this.resolve('HEAD');
    const renames = await this.renames();
    // Git's --follow has one name at a time, and so loses what a colleague did under the old one meanwhile.
    const paths = [this.path, ...renames.map(({ from }) => from)];
    const options = [
      '--full-history',
      '--date-order',
      '--root',
      '-m',
      '--raw',
      '-z',
      '--no-abbrev',
      '--no-renames',
    ];
    const format = ['--no-show-signature', '--format=%x01%H%x00%P%x00%aI%x00%aN%x00%s'];
    const output = await this.git([
      '-c',
      'log.follow=false',
      '-c',
      'log.diffMerges=separate',
      'log',
      ...options,
      ...format,
      '--',
      ...paths.map(literally),
    ]);

    // After a rename, the old name may be given to another corpus.
    const reused = new Set<string>();
    for (const { from, commit } of renames) {
      if (commit === undefined || paths.indexOf(from) !== paths.lastIndexOf(from)) continue;
      const later = await this.lines(['rev-list', '--ancestry-path', `${commit}..HEAD`]);
      for (const id of later) reused.add(`${id} ${from.normalize()}`);
    }

    // A merge is listed once for each parent from which it differs.
    const commits = new Map<string, Commit>();
    for (const entry of output.toString().split('\x01').slice(1)) {
      const [id, parents, date, author, subject, ...raw] = entry.split('\0');
      const changes = parseRawDiff(raw.join('\0'));
      const blob = changes.find(
        ({ path, after }) => after && !reused.has(`${id} ${path.normalize()}`),
      )?.after;
      if (!blob) continue;
      const isMerge = parents.includes(' ');
      const before =
        changes.find((change) => change.after === blob)?.before ??
        changes.find(({ after }) => !after)?.before;
      const parentBlobs = [...(commits.get(id)?.parentBlobs ?? []), ...(before ? [before] : [])];
      commits.set(id, { id, date, author, subject, isMerge, blob, parentBlobs });
    }
    return [...commits.values()];
  }

  /** The last commit that two revisions share. In the middle of a merge, HEAD includes what is being merged. */
  async mergeBase(revision: string, other = 'HEAD'): Promise<string> {
    const merging = other === 'HEAD' ? await this.find('MERGE_HEAD') : undefined;
    const tips = [await this.resolve(revision), await this.resolve(other), ...(merging ? [merging] : [])];
    const base = await this.git(['merge-base', ...tips]).catch(undefinedIfRefused);
    if (base) return base.toString().trim();
    throw new InputError(`This clone has no commit that ${revision} and your branch share.`);
  }

  /** The branches of this clone and its remotes that have commits which HEAD lacks, the latest first. */
  async branchesAhead(): Promise<Branch[]> {
    await this.resolve('HEAD');
    const format = '--format=%(refname:short)%00%(authorname)%00%(authordate:short)%00%(symref)';
    const lines = await this.lines([
      'for-each-ref',
      '--sort=-committerdate',
      '--no-merged=HEAD',
      format,
      'refs/heads',
      'refs/remotes',
    ]);
    return lines.flatMap((line) => {
      const [name, author, date, aliasOf] = line.split('\0');
      return aliasOf ? [] : { name, author, date };
    });
  }

  /** Branches and tags, the most recently changed first. */
  references(): Promise<string[]> {
    const options = [
      '--sort=-committerdate',
      '--format=%(refname:short)',
      'refs/heads',
      'refs/remotes',
      'refs/tags',
    ];
    return this.lines(['for-each-ref', ...options]);
  }

  /** Empty if the clone does not set it. */
  async setting(key: string): Promise<string> {
    return (await this.git(['config', '--local', '--default=', '--get', '--', key])).toString().trim();
  }

  async configure(key: string, value: string): Promise<void> {
    await this.git(['config', '--local', '--', key, value]);
  }

  async mergesWith(driver: string): Promise<boolean> {
    return (
      (await this.git(['check-attr', '-z', 'merge', '--', this.path])).toString().split('\0')[2] === driver
    );
  }

  /** The commit's id. */
  async resolve(revision: string): Promise<string> {
    const id = await this.find(`${revision}^{commit}`);
    if (id) return id;
    throw new InputError(
      revision === 'HEAD'
        ? 'The repository has no commits yet.'
        : `Git knows no branch, tag or commit "${revision}".`,
    );
  }

  /** The id of whatever git knows by this name, if anything. */
  async find(name: string): Promise<string | undefined> {
    const id = await this.git(['rev-parse', '--verify', '--quiet', '--end-of-options', name]).catch(
      undefinedIfRefused,
    );
    return id?.toString().trim();
  }

  /** Runs git at the top of the work tree. */
  git(args: string[]): Promise<Buffer> {
    return runGit(this.root, args);
  }

  async lines(args: string[]): Promise<string[]> {
    return (await this.git(args)).toString().split('\n').filter(Boolean);
  }

  /** `source` is a commit's id, or a stage of the index. It is the other side that may have renamed the file. */
  private async blobUnderOtherName(source: string): Promise<string | undefined> {
    if (/^:[1-3]$/.test(source)) return undefined;
    for (const { from } of await this.renames()) {
      const blob = await this.find(`${source}:${from}`);
      if (blob) return blob;
    }
    const other = await renamedFrom(this, source === indexRevision ? ['diff-files'] : ['diff-index', source]);
    return other === undefined ? undefined : this.find(`${source}:${other}`);
  }
}

/** A revision of a corpus, as a job takes it. */
export async function readRevision(path: string, revision: string): Promise<CorpusBytes> {
  return { path: `${revision}:${basename(path)}`, bytes: await (await GitFile.at(path)).read(revision) };
}

/** The common ancestor of a file that git is in the middle of merging, if it is. */
export function readMergeBase(path: string): Promise<Uint8Array | undefined> {
  return GitFile.at(path)
    .then((file) => file.read(':1'))
    .catch(undefinedIfRefused);
}

/** The id of each file of a folder in the last commit, by name. Empty wherever git gives no answer. */
export async function committedBlobs(folder: string): Promise<Map<string, string>> {
  const tree = (await runGit(folder, ['ls-tree', '-z', 'HEAD']).catch(undefinedIfRefused))?.toString() ?? '';
  return new Map(Array.from(tree.matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g), ([, id, name]) => [name, id]));
}
