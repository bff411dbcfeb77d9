/** Input that cannot be used. The message names the cause and is shown to the user as it is. */
export class InputError extends Error {
  override name = 'InputError';
  /** The message for the command line, where that names flags or commands. See also `optionError`. */
  readonly commandLine?: string;

  constructor(message: string, { commandLine, ...options }: ErrorOptions & { commandLine?: string } = {}) {
    super(message, options);
    this.commandLine = commandLine;
  }
}

/** A corpus named a path outside the folders that the user has opened or allowed. */
export class FolderNotAllowedError extends Error {
  override name = 'FolderNotAllowedError';

  constructor(readonly folder: string) {
    super(`${folder} is outside the workspace. Allow that folder to use the files in it.`);
  }
}

/** A corpus names a recording, TextGrid or pitch file that is in none of the places where it may be. */
export class FileNotFoundError extends InputError {
  readonly isNotFound = true;
}

// Errors lose their class when they cross a thread, so they are told apart by name.
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}

export function isFolderNotAllowed(error: unknown): error is FolderNotAllowedError {
  return error instanceof Error && error.name === 'FolderNotAllowedError';
}

export function isFileNotFound(error: unknown): error is FileNotFoundError {
  return isInputError(error) && 'isNotFound' in error;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why one item of many could not be used, as a sentence for the user. */
export interface Failure {
  reason: string;
}

/** For work on one item of many, whose `InputError` must not end the others'. */
export async function orReason<Result>(work: () => Promise<Result> | Result): Promise<Result | Failure> {
  try {
    return await work();
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { reason: error.message };
  }
}
