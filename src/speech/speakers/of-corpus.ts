import { range } from 'd3-array';
import { orReason } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import type { Corpus } from '../../corpus/table/corpus';
import { speakerColumn, speakerColumnsAmong } from '../../corpus/table/speaker-column';
import { guessSpeakers, type Clip, type Grouping } from './guess';
import { isPattern, speakerNamer } from './rule';

/** With neither a column nor a rule, nothing tells the rows' speakers apart, and all names are empty. */
export interface RowSpeakers extends Grouping {
  names: string[];
}

/**
 * Who speaks each row of a table that is only read: by `rule`, or else by its `speaker` column, or else by the column
 * or the part of the names that the voices support. Where they support none, a column such as `participant` still
 * counts: to hold out too much is harmless, and to test on a voice that was learnt is not.
 */
export async function speakersOfRows(
  corpus: Corpus,
  rule: string | undefined,
  { files, pool }: Pick<JobContext, 'files' | 'pool'>,
): Promise<RowSpeakers> {
  // A stray space must not make two speakers of one.
  const cellsOf = (column: string): string[] => corpus.texts(column).map((cell) => cell.trim().normalize());
  const byRule = (own: string): RowSpeakers => ({ rule: own, names: corpus.files.map(speakerNamer(own)) });
  if (rule) return byRule(rule);
  const typed = cellsOf(speakerColumn);
  if (typed.some(Boolean)) return { column: speakerColumn, names: typed };

  const others = corpus.table.columns.filter((_, index) => index !== corpus.table.find(speakerColumn));
  const columns = speakerColumnsAmong(others)
    .map((column) => ({ column, names: cellsOf(column) }))
    .filter(({ names }) => names.some(Boolean));
  const index = await RecordingIndex.ofCorpus(files, corpus.path);
  const paths = new Map<string, string | undefined>();
  for (const file of new Set(corpus.files)) {
    const found = await orReason(() => index.find(file));
    paths.set(file, typeof found === 'string' ? found : undefined);
  }
  const clips = range(corpus.rowCount).map((row): Clip => ({
    file: corpus.files[row],
    audio: paths.get(corpus.files[row]),
    stretch: corpus.stretch(row),
    cells: Object.fromEntries(columns.map(({ column, names }) => [column, names[row]])),
  }));
  const guess = await guessSpeakers(clips, pool);
  if (isPattern(guess.rule)) return byRule(guess.rule);
  return columns.find(({ column }) => column === guess.column) ?? columns.at(0) ?? { names: typed };
}
