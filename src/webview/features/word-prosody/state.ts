import { computed, signal } from '@preact/signals';
import type { SentenceDrawing } from '../../../analyses/word-prosody/row-jobs';
import { column, hasColumn } from '../../state/corpus';

export const isWordCorpus = computed(() => hasColumn('surprise') && hasColumn('pause_predicted'));

/** The sentence of the word that is selected, once it has been worked out. */
export const drawn = signal<{ row: number; drawing: SentenceDrawing } | undefined>(undefined);

export function numberIn(name: string, row: number): number {
  return Number.parseFloat(column(name)[row].replace(',', '.'));
}
