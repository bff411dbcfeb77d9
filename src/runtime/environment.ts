/** Where a job runs. Plain data: every thread builds its own files, cache and pool from it. */
export interface Environment {
  /** The built `dist/worker.js`. */
  workerPath: string;
  /** If given, files outside these folders are refused. */
  allowedFolders?: string[];
  /** The files that the user has agreed to lose to an output, or true for any. */
  overwrite?: true | string[];
  /** The git program, or false where none is to be run. Default: the one on the PATH. */
  git?: string | false;
  /** Default: one for each core. */
  threads?: number;
}
