import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { checkColumns } from '../../corpus/contours/checksum';
import { contourColumnNames, durationColumnNames, rowKey, type Corpus } from '../../corpus/table/corpus';
import { matchFiles, type RowsByFile } from '../../corpus/keys/match-files';
import type { RecordingFiles } from '../../corpus/recordings/recording-index';
import type { Stretch } from '../../formats/audio/sound';
import { readTable, tableProblems } from '../../formats/csv/read';
import { foldName } from '../../formats/fold-name';
import { middleOf } from '../../formats/praat/textgrid';
import { fileColumnNames, keyedByRecording } from '../../corpus/keys/file-column';
import { creakColumn } from '../../corpus/contours/creak';

const madeByExtraction = [
  'f0_ref',
  'intensity',
  creakColumn,
  ...checkColumns,
  ...contourColumnNames,
  ...durationColumnNames,
];
/** Whatever their case in the table, the corpus has these in lower case. */
const knownColumns = ['info', 'label', 'speaker'];

/** The user's table of info, labels and other columns, joined to the recordings by `file`. */
export class Meta {
  private readonly columns: [name: string, index: number][];
  private readonly matched: RowsByFile;
  private readonly stretches: (Stretch | undefined)[];
  private readonly rowByKey = new Map<string, number>();

  private constructor(
    private readonly source: Corpus,
    recordings: readonly RecordingFiles[],
  ) {
    const leftOut = ['', ...madeByExtraction, ...source.keyColumns];
    this.columns = source.table.columns
      .filter((name) => !leftOut.includes(foldName(name)))
      .map((name) => [
        knownColumns.find((known) => known === foldName(name)) ?? name,
        source.table.find(name),
      ]);
    this.matched = matchFiles(source.files, recordings);
    this.stretches = source.files.map((_, row) => readStretch(source, row));
    for (const [file, rows] of this.matched.rows) for (const row of rows) this.enter(file, row);
  }

  static async read(files: Files, path: string, recordings: readonly RecordingFiles[]): Promise<Meta> {
    const source = keyedByRecording(await readTable(files, path, fileColumnNames), recordings);
    const [problem] = tableProblems(source.table);
    if (problem) throw new InputError(`${path}, line ${problem.line}: ${problem.message}`);
    return new Meta(source, recordings);
  }

  get columnNames(): string[] {
    return this.columns.map(([name]) => name);
  }

  get hasStretches(): boolean {
    return this.source.hasStretches;
  }

  /** The stretches that the table lists for a recording. Undefined stands for all of it. */
  stretchesOf(file: string): (Stretch | undefined)[] {
    const rows = this.matched.rows.get(file) ?? [];
    const isFirst = (row: number) => this.rowByKey.get(rowKey(file, this.stretches[row])) === row;
    return rows.filter(isFirst).map((row) => this.stretches[row]);
  }

  /** The cells of the row for this very stretch, or else of one that holds it. */
  cellsFor(file: string, stretch?: Stretch): Record<string, string> {
    const rows = this.matched.rows.get(file) ?? [];
    const holds = (own: Stretch | undefined): boolean =>
      !own || (!!stretch && own.startSeconds <= middleOf(stretch) && middleOf(stretch) < own.endSeconds);
    const row = this.rowByKey.get(rowKey(file, stretch)) ?? rows.find((row) => holds(this.stretches[row]));
    return row === undefined ? {} : this.cellsOf(row);
  }

  /** What did not join, a sentence each. */
  notes(made: readonly { file: string }[]): string[] {
    const { unmatched, rows } = this.matched;
    const absent = [...new Set(made.map(({ file }) => file))].filter((file) => !rows.has(file));
    const notes = this.source.table.columns
      .filter((name) => madeByExtraction.includes(foldName(name)))
      .map(
        (name) =>
          `The "${name}" column of ${this.source.path} is not joined, because extraction makes its own.`,
      );
    if (unmatched.length > 0) {
      notes.push(
        `${this.source.table.place(unmatched[0])}: "${this.source.files[unmatched[0]]}" is no recording in the folder, or could be several${andMore(unmatched)}.`,
      );
    }
    if (absent.length > 0) notes.push(`${this.source.path} has no row for ${absent[0]}${andMore(absent)}.`);
    return notes;
  }

  private cellsOf(row: number): Record<string, string> {
    return Object.fromEntries(
      this.columns.map(([name, index]) => [name, this.source.table.cell(row, index).trim()]),
    );
  }

  private enter(file: string, row: number): void {
    const key = rowKey(file, this.stretches[row]);
    const first = this.rowByKey.get(key) ?? row;
    this.rowByKey.set(key, first);
    if (first === row || JSON.stringify(this.cellsOf(first)) === JSON.stringify(this.cellsOf(row))) return;
    const { table } = this.source;
    throw new InputError(
      `${table.place(row)} and line ${table.line(first)} both describe ${this.source.describe(row)}, and differ. Keep one.`,
    );
  }
}

function readStretch(source: Corpus, row: number): Stretch | undefined {
  const { table, hasStretches } = source;
  const stretch = source.stretch(row);
  const isGiven =
    hasStretches && ['start', 'end'].some((name) => table.cell(row, table.find(name)).trim() !== '');
  if (!isGiven || (stretch && stretch.startSeconds < stretch.endSeconds)) return stretch;
  throw new InputError(`${table.place(row)}: start and end must be seconds, with the start first.`);
}

function andMore({ length }: readonly unknown[]): string {
  return length > 1 ? ` (and ${length - 1} more)` : '';
}
