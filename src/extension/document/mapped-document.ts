import type { CorpusSource } from '../../corpus/table/corpus';
import type { CellEdit } from '../../corpus/table/edits';
import type { WorkingCopy } from '../../corpus/table/working-copy';

/** What maps need of their document. */
export interface MappedDocument {
  readonly path: string;
  readonly readOnly: boolean;
  readonly generation: number;
  readonly copy: WorkingCopy;
  source(): CorpusSource;
  edit(title: string, cells: readonly CellEdit[]): void;
}
