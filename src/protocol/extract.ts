import type { ExtractInput } from '../analyses/extract/settings';
import type { ExtractReport } from '../analyses/extract/extract';

/** What the form for a new corpus may ask of the host. */
export interface CreateCorpusRequests {
  /**
   * For this folder, or the one that the command was run on: the workspace folder that paths are shown from, the
   * corpus that the form was opened for, and the one that it was last used for.
   */
  places(folder?: string): { folder: string; workspace?: string; out?: string; last?: string };
  /** Saves the corpus first, if it is open with unsaved edits. */
  create(input: ExtractInput): ExtractReport;
  /** Also closes the form. */
  openMap(corpus: string): void;
}
