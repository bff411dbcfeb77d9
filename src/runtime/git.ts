import { execFile } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError, isInputError } from '../base/errors';
import { limits } from '../base/limits';
import type { CorpusBytes } from '../corpus/table/corpus';

/** Stands for the staged version wherever a revision is asked for. No branch can have this name. */
export const indexRevision = ':0';

export interface Commit {
  id: string;
  author: string;
  /** ISO 8601. */
  date: string;
  subject: string;
  /** The file's content after the commit, and in each parent that had it. */
  blob: string;
  parentBlobs: string[];
}

/** A file in a git work tree. Everything that stops git from answering is an `InputError` that says why. */
export class GitFile {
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
    const real = await realpath(path).catch(() => resolve(path));
    const place = await git(dirname(real), [
      'rev-parse',
      '--show-toplevel',
      '--show-prefix',
      '--absolute-git-dir',
    ]);
    const [root, prefix, gitFolder] = place.toString().split('\n');
    return new GitFile(root, prefix + basename(real), gitFolder);
  }

  /** The file as a commit or the index has it. Unlike `git show`, cat-file runs no textconv program. */
  async read(revision: string): Promise<Uint8Array> {
    return this.readBlob(await this.blobIn(revision));
  }

  /** The id of the file's content in a revision. */
  async blobIn(revision: string): Promise<string> {
    const { path } = this;
    const isIndex = /^:[0-3]$/.test(revision);
    const source = isIndex ? revision : await this.resolve(revision);
    const blob = await this.find(`${source}:${path}`);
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

  /** The commits that changed the file, newest first, across renames. */
  async log(): Promise<Commit[]> {
    await this.resolve('HEAD');
    const format = '--format=%x00%x00%H%x00%aI%x00%aN %x00%s %x00';
    const options = [
      '--follow',
      '--date-order',
      '--root',
      '-c',
      '--raw',
      '--no-abbrev',
      '--no-show-signature',
    ];
    const output = (await this.git(['log', ...options, format, '--', this.path])).toString();
    return output.split('\0\0').flatMap((entry) => {
      const [id, date, author, subject, raw = ''] = entry.split('\0');
      // A raw line lists the parents' blobs and then the commit's own, with zeros where there is none.
      const blobs = raw.split('\t')[0].match(/\b[\da-f]{40,}\b/g) ?? [];
      const exists = (blob: string): boolean => /[^0]/.test(blob);
      const blob = blobs.at(-1) ?? '';
      if (!exists(blob)) return [];
      return {
        id,
        date,
        author: author.trim(),
        subject: subject.trim(),
        blob,
        parentBlobs: blobs.slice(0, -1).filter(exists),
      };
    });
  }

  /** Branches and tags, the most recently changed first. */
  async references(): Promise<string[]> {
    const options = [
      '--sort=-committerdate',
      '--format=%(refname:short)',
      'refs/heads',
      'refs/remotes',
      'refs/tags',
    ];
    return (await this.git(['for-each-ref', ...options])).toString().split('\n').filter(Boolean);
  }

  /** Empty if the clone does not set it. */
  async setting(key: string): Promise<string> {
    return (await this.git(['config', '--local', '--default=', '--get', '--', key])).toString().trim();
  }

  async configure(key: string, value: string): Promise<void> {
    await this.git(['config', '--local', '--', key, value]);
  }

  /** The commit's id. */
  private async resolve(revision: string): Promise<string> {
    const id = await this.find(`${revision}^{commit}`);
    if (id) return id;
    throw new InputError(
      revision === 'HEAD'
        ? 'The repository has no commits yet.'
        : `Git knows no branch, tag or commit "${revision}".`,
    );
  }

  private async find(name: string): Promise<string | undefined> {
    const id = await this.git(['rev-parse', '--verify', '--quiet', '--end-of-options', name]).catch(
      undefinedIfRefused,
    );
    return id?.toString().trim();
  }

  private git(args: string[]): Promise<Buffer> {
    return git(this.root, args);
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
  const tree = (await git(folder, ['ls-tree', '-z', 'HEAD']).catch(undefinedIfRefused))?.toString() ?? '';
  return new Map(Array.from(tree.matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g), ([, id, name]) => [name, id]));
}

function undefinedIfRefused(error: unknown): undefined {
  if (!isInputError(error)) throw error;
}

async function git(folder: string, args: string[]): Promise<Buffer> {
  // A repository's settings can name a file system monitor, which git would run on reading the index.
  const options = ['-C', folder, '--literal-pathspecs', '-c', 'core.fsmonitor=false'];
  // A partial clone would otherwise fetch missing versions from its remote.
  const env = { ...process.env, LC_ALL: 'C', GIT_NO_LAZY_FETCH: '1' };
  try {
    const run = promisify(execFile)('git', [...options, ...args], {
      env,
      encoding: 'buffer',
      maxBuffer: limits.tableBytes,
    });
    return (await run).stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: Buffer };
    if (code === 'ENOENT') throw new InputError('Git is not installed, or is not on the PATH.');
    if (stderr?.includes('not a git repository'))
      throw new InputError(`${folder} is not in a git repository.`);
    throw new InputError(`Git failed: ${stderr?.toString().trim() || message}`);
  }
}
