import type { Changes } from '../analyses/review/changes';
import type { AgreementResult } from '../analyses/review/raters';
import type { CellEdit } from '../corpus/table/edits';
import type { LabelChange } from '../runtime/label-history';

/**
 * Another version of the open corpus. `import` is the corpus as it was before labels were last imported.
 * `sinceFork` means the last commit that the revision and HEAD share, with which a pull request compares.
 */
export type OtherVersion = { title: string } & (
  | { kind: 'revision'; revision: string; sinceFork?: boolean }
  | { kind: 'file'; path: string }
  | { kind: 'import' }
);

export const lastCommit: OtherVersion = { kind: 'revision', revision: 'HEAD', title: 'the last commit' };

/** A column of the open corpus, or of another version. */
export interface RaterChoice {
  name: string;
  column: string;
  version?: OtherVersion;
}

export interface ReviewRequests {
  /** Asks the user for a revision or a file. */
  pickVersion(title: string): OtherVersion | undefined;
  /** The same for a review. A colleague's branch opens in a tab of its own, which gets the command `reviewBranch`. */
  pickBaseline(): OtherVersion | undefined;
  /** If the version is a revision that then moves, or the corpus is committed, the page gets the command `versionMoved`. */
  changesSince(version: OtherVersion): Changes;
  /** Brings back rows that the version has, as one edit. */
  restoreRows(request: { version: OtherVersion; keys: string[] }): void;
  /** Asks for a table, and makes its labels one edit of this column. */
  importLabels(column: string): { version: OtherVersion; skippedLines: number[] } | undefined;
  history(cell: { row: number; column: string }): LabelChange[];
  agreement(raters: RaterChoice[]): AgreementResult;
  vote(request: { raters: RaterChoice[]; into: string; unanimousOnly: boolean }): {
    cells: CellEdit[];
    undecided: number[];
    waiting: number[];
  };
}
