import { execFile } from 'node:child_process';
import { parse, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError, isInputError } from '../base/errors';
import { limits } from '../base/limits';

let program: string | false = 'git';

/** Sets the git program for this thread. With false, git counts as not installed. */
export function useGit(path: string | false): void {
  program = path;
}

export function gitInUse(): string | false {
  return program;
}

/** Everything that stops git from answering is an `InputError` that says why. Give it paths `literally`. */
export async function runGit(folder: string, args: string[]): Promise<Buffer> {
  const notInstalled = 'Git is not installed, or is not on the PATH.';
  if (!program) throw new InputError(notInstalled);
  // A repository's settings can name a file system monitor, which git would run on reading the index.
  const options = ['-C', resolve(folder), '-c', 'core.fsmonitor=false'];
  // A partial clone would otherwise fetch missing versions from its remote.
  const env = { ...process.env, LC_ALL: 'C', GIT_NO_LAZY_FETCH: '1', GIT_LITERAL_PATHSPECS: '0' };
  try {
    const run = promisify(execFile)(program, [...options, ...args], {
      // Windows looks for a program in the working folder first, which must not be a stranger's corpus.
      cwd: parse(process.execPath).root,
      env,
      encoding: 'buffer',
      maxBuffer: limits.tableBytes,
      windowsHide: true,
    });
    return (await run).stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: Buffer };
    if (code === 'ENOENT') throw new InputError(notInstalled);
    if (stderr?.includes('not a git repository'))
      throw new InputError(`${folder} is not in a git repository.`);
    throw new InputError(`Git failed: ${stderr?.toString().trim() || message}`);
  }
}

export function undefinedIfRefused(error: unknown): undefined {
  if (!isInputError(error)) throw error;
}

/** A path that git is not to read as a pattern. */
export function literally(path: string): string {
  return `:(literal)${path}`;
}

export interface RawChange {
  /** For a rename, the old one. */
  path: string;
  renamedTo?: string;
  isDeleted: boolean;
  /** Blob ids. Undefined where there is no file, or it is only in the work tree. */
  before?: string;
  after?: string;
}

/** Reads what git prints with `--raw -z --no-abbrev`. */
export function parseRawDiff(output: string): RawChange[] {
  const entry = /:\d+ \d+ (\w+) (\w+) (?:R\d*\0([^\0]+)\0([^\0]+)|([A-Z])\d*\0([^\0]+))\0/g;
  const blob = (id: string): string | undefined => (/[^0]/.test(id) ? id : undefined);
  return Array.from(output.matchAll(entry), ([, before, after, from, renamedTo, status, path]) => ({
    path: from ?? path,
    renamedTo,
    isDeleted: status === 'D',
    before: blob(before),
    after: blob(after),
  }));
}
