import type { ExtractInput } from '../analyses/extract/options';
import type { ExtractReport } from '../analyses/extract/extract';

/** What the form for a new corpus may ask of the host. */
export interface CreateCorpusRequests {
  /** The folder that the command was run on, and the workspace folder that paths are shown from. */
  places(): { folder: string; workspace?: string };
  /** Saves the corpus first, if it is open with unsaved edits. */
  create(input: ExtractInput): ExtractReport;
  /** Also closes the form. */
  openMap(corpus: string): void;
}
