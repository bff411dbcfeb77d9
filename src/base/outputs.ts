import { counted } from './display-text';
import { InputError, isInputError } from './errors';
import type { Files } from './files';

/** A file that a job makes. One that it only edits, such as a corpus that is brought up to date, is not an output. */
export interface Output {
  path: string;
  /** An iterable may be read twice. */
  content: Parameters<Files['write']>[1];
  /** For a format that shows by itself that it is as Tunemap wrote it, on whichever machine. */
  isUnchanged?: (existing: Uint8Array) => boolean;
}

export type PlannedOutput = Omit<Output, 'content'> & Partial<Pick<Output, 'content'>>;

export interface OutputOptions {
  /** What the outputs are made from. These are never replaced, whatever the user agrees to. */
  sources?: readonly string[];
}

/**
 * Never replaces work that cannot be had again. A file may go if Tunemap wrote it and nobody has changed it,
 * or if git holds it unchanged. For any other, both methods reject with a `WouldReplaceError` until the user agrees.
 */
export interface Outputs {
  /** Call it before long work, because the editor asks the user and then starts the job again. */
  check(planned: readonly PlannedOutput[], options?: OutputOptions): Promise<void>;
  /** Writes none if one is refused. */
  write(
    outputs: readonly Output[],
    options?: OutputOptions & { onProgress?: (fraction: number) => void },
  ): Promise<void>;
}

/** The editor shows a question in its place. */
export class WouldReplaceError extends InputError {
  constructor(readonly wouldReplace: readonly string[]) {
    const [first, ...others] = wouldReplace;
    const more = others.length > 0 ? ` The same goes for ${counted(others.length, 'more file')}.` : '';
    const message = `${first} is not an earlier result, or has been changed since, and git holds no copy of it.${more} Choose another name`;
    super(`${message}.`, { commandLine: `${message}, or add --overwrite.` });
  }
}

export function isWouldReplace(error: unknown): error is WouldReplaceError {
  return isInputError(error) && 'wouldReplace' in error;
}
