export interface FileInfo {
  size: number;
  modifiedMs: number;
  isFolder: boolean;
}

/** An open file, for reading parts of one that is too large to hold. */
export interface ByteSource {
  readonly size: number;
  /** Gives fewer than `length` bytes only at the end of the file. */
  read(offset: number, length: number): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** File access. A file that cannot be read or written rejects with an `InputError` that says why. */
export interface Files {
  read(path: string): Promise<Uint8Array>;
  open(path: string): Promise<ByteSource>;
  /** The sound of a file in a format that only ffmpeg reads, as FLAC. */
  openConverted(path: string): Promise<ByteSource>;
  /** Undefined if there is nothing at the path. */
  stat(path: string): Promise<FileInfo | undefined>;
  /** Names the content, wherever the file lies: for cache keys, and for records of what a result was made from. */
  contentHash(path: string): Promise<string>;
  /** The files at any depth, sorted, relative to `folder` and with `/`. Leaves out hidden entries. */
  list(folder: string): Promise<string[]>;
  /** Replaces the file whole or not at all, and makes its folder if need be. */
  write(path: string, content: Uint8Array | string | AsyncIterable<string>): Promise<void>;
  /**
   * For a change that builds on the file's content, which is undefined if there is no file. If anybody else
   * changes the file before `write` is done, nothing is written and `change` runs again on the new content.
   */
  update<Result>(
    path: string,
    change: (
      bytes: Uint8Array | undefined,
      write: (content: Uint8Array | string) => Promise<void>,
    ) => Promise<Result>,
  ): Promise<Result>;
  remove(path: string): Promise<void>;
}

/** Results that can be computed again, kept outside the user's repository. A damaged entry is a miss. */
export interface Cache {
  /** `key` is JSON, and holds everything that the value depends on, the algorithm's version too. */
  remember<Value>(key: readonly unknown[], compute: () => Promise<Value> | Value): Promise<Value>;
  has(key: readonly unknown[]): Promise<boolean>;
}
