import { group, range } from 'd3-array';
import type { Files } from '../../base/files';
import type { Stretch } from '../../formats/audio/sound';
import { parseTable, readTableBytes } from '../../formats/csv/read';
import { tableFromShared } from '../../formats/csv/shared';
import { missingMark, Table } from '../../formats/csv/table';
import type { CellValue } from '../../formats/csv/write';
import type { Ragged } from '../../numeric/ragged';
import { readContours, readListColumn, type Contours } from '../contours/contours';
import { readConventions, type Conventions } from './conventions';
import { spliceDraft, type Draft } from './draft';
import { defaultLabelColumn } from '../labels/labels';
import { emptiesNa, labelIn, takesNaAsLabel } from '../labels/missing';

export const contourColumnNames = ['f0', 'f0s'];
export const durationColumnNames = ['dur', 'durs'];
export const channelColumn = 'channel';

/** How a job is told of a corpus. With only a path, it is read from the disk. */
export interface CorpusSource {
  path: string;
  bytes?: Uint8Array;
  /** From the editor, with its unsaved edits. */
  draft?: Draft;
}

export type CorpusBytes = Required<Omit<CorpusSource, 'draft'>>;

/** A table whose rows are stretches of speech. Only `file` is required; the rest is read when asked for. */
export class Corpus {
  readonly table: Table;
  readonly rowCount: number;
  /** Whether rows are keyed by `start` and `end` as well. */
  readonly hasStretches: boolean;
  private readonly fileColumn: number;
  private readonly timeColumns: [number, number];
  private channelIndex?: number;
  private rowsWithoutChannel?: Map<string, number[]>;
  private fileCells?: string[];
  private identities?: { keys: string[]; rows: Map<string, number>; duplicates: number[][] };
  private parsedContours?: Contours;

  /** Without `conventions`, the cells are read as `table` reads them, and the unit is guessed. */
  constructor(
    table: Table,
    readonly path: string,
    readonly conventions?: Conventions,
  ) {
    this.table = conventions ? withNaColumns(table, conventions) : table;
    this.rowCount = table.rowCount;
    this.fileColumn = table.require('file');
    this.timeColumns = [table.find('start'), table.find('end')];
    this.hasStretches = !this.timeColumns.includes(-1);
  }

  /** The `file` cell of each row. */
  get files(): string[] {
    return (this.fileCells ??= Array.from({ length: this.rowCount }, (_, row) => this.file(row)));
  }

  file(row: number): string {
    return this.table.cell(row, this.fileColumn).trim();
  }

  /** Undefined if the row is a whole recording. */
  stretch(row: number): Stretch | undefined {
    if (!this.hasStretches) return undefined;
    const startSeconds = this.table.number(row, this.timeColumns[0]);
    const endSeconds = this.table.number(row, this.timeColumns[1]);
    return Number.isNaN(startSeconds + endSeconds) ? undefined : { startSeconds, endSeconds };
  }

  /** Whether rows are keyed by `channel` as well. A column of words, such as "telephone", is the user's own. */
  get hasChannels(): boolean {
    if (this.channelIndex === undefined) {
      const column = this.table.find(channelColumn);
      const isNumbered =
        column >= 0 && range(this.rowCount).some((row) => Number.isInteger(this.table.number(row, column)));
      this.channelIndex = isNumbered ? column : -1;
    }
    return this.channelIndex >= 0;
  }

  /** Undefined if the row is not one channel's. */
  channel(row: number): number | undefined {
    const channel = this.hasChannels ? this.table.number(row, this.channelIndex ?? -1) : NaN;
    return Number.isInteger(channel) ? channel : undefined;
  }

  /** The columns that lead any table about these rows. */
  get keyColumns(): string[] {
    return [
      'file',
      ...(this.hasStretches ? ['start', 'end'] : []),
      ...(this.hasChannels ? [channelColumn] : []),
    ];
  }

  keyCells(row: number): CellValue[] {
    const stretch = this.stretch(row);
    return [
      this.files[row],
      ...(this.hasStretches ? [stretch?.startSeconds, stretch?.endSeconds] : []),
      ...(this.hasChannels ? [this.channel(row)] : []),
    ];
  }

  /** For people: "a.wav" or "a.wav 1.5–2 s". */
  describe(row: number): string {
    return describeRow(this.file(row), this.stretch(row), this.channel(row));
  }

  /** The row's file, stretch and channel, which its duplicates share. */
  plainKey(row: number): string {
    return rowKey(this.file(row), this.stretch(row), this.channel(row));
  }

  /** One for each row, unique, and the same in another version of the file. */
  get keys(): string[] {
    return this.identify().keys;
  }

  /** A key that names no channel finds a row that does, if no other has its file and stretch. */
  rowOf(key: string): number | undefined {
    const row = this.identify().rows.get(key);
    if (row !== undefined || !this.hasChannels) return row;
    this.rowsWithoutChannel ??= group(range(this.rowCount), (row) =>
      rowKey(this.file(row), this.stretch(row)),
    );
    const rows = this.rowsWithoutChannel.get(key);
    return rows?.length === 1 ? rows[0] : undefined;
  }

  /** Groups of rows that name the same file, stretch and channel. */
  get duplicates(): number[][] {
    return this.identify().duplicates;
  }

  /** Empty strings if the corpus has no such column. */
  texts(column: string): string[] {
    return this.table.column(this.table.find(column));
  }

  /** Empty for an unlabelled row, and for one whose cells cannot be told apart. */
  labels(column = defaultLabelColumn): string[] {
    const takesNa = this.takesNaAsLabel(column);
    return this.texts(column).map((cell, row) =>
      this.table.data.overlongRows.has(row) ? '' : labelIn(cell, takesNa),
    );
  }

  /** The label that this text would be in that column. */
  labelIn(cell: string, column: string): string {
    return labelIn(cell, cell !== missingMark || this.takesNaAsLabel(column));
  }

  private takesNaAsLabel(column: string): boolean {
    return !this.conventions || takesNaAsLabel(this.conventions.definitions, column);
  }

  get hasContours(): boolean {
    return this.table.find(...contourColumnNames) >= 0;
  }

  /** Throws if there is no `f0` column. */
  get contours(): Contours {
    return (this.parsedContours ??= readContours(
      this.table,
      this.table.require(...contourColumnNames),
      this.conventions?.pitchUnit,
    ));
  }

  /** Seconds for each nucleus, if the corpus has them. */
  durations(): Ragged | undefined {
    const column = this.table.find(...durationColumnNames);
    return column < 0 ? undefined : readListColumn(this.table, column).lists;
  }

  /** The columns that tell duplicates apart and that labelling leaves alone, the contour's first. */
  tellingColumns(): number[] {
    return [contourColumnNames, ['info'], ['speaker']].map((names) => this.table.find(...names));
  }

  private identify(): NonNullable<Corpus['identities']> {
    if (this.identities) return this.identities;
    const keys = Array.from({ length: this.rowCount }, (_, row) => this.plainKey(row));
    const rows = new Map<string, number>();
    const repeated = new Map<string, number[]>();
    keys.forEach((key, row) => {
      const first = rows.get(key);
      if (first === undefined) rows.set(key, row);
      else if (repeated.has(key)) repeated.get(key)?.push(row);
      else repeated.set(key, [first, row]);
    });

    // Position alone would hand a label to a row's twin when rows move, so twins are told apart by content.
    const telling = repeated.size > 0 ? this.tellingColumns() : [];
    for (const [key, twins] of repeated) {
      rows.delete(key);
      const seen = new Map<string, number>();
      for (const row of twins) {
        const content = telling.map((column) => this.table.cell(row, column)).join('\0');
        seen.set(content, (seen.get(content) ?? 0) + 1);
        keys[row] = `${key}\0${content}\0${seen.get(content)}`;
        rows.set(keys[row], row);
      }
    }
    return (this.identities = { keys, rows, duplicates: [...repeated.values()] });
  }
}

export function rowKey(file: string, stretch?: Stretch, channel?: number): string {
  // Normalising is slow, and changes no character below the combining marks.
  const name = /[\u0300-\uffff]/.test(file) ? file.normalize() : file;
  const key = stretch ? `${name}\0${stretch.startSeconds}\0${stretch.endSeconds}` : name;
  return channel === undefined ? key : `${key}\0channel ${channel}`;
}

export function describeRow(file: string, stretch?: Stretch, channel?: number): string {
  const name = channel === undefined ? file : `${file} (channel ${channel})`;
  return stretch ? `${name} ${stretch.startSeconds}–${stretch.endSeconds} s` : name;
}

function withNaColumns(table: Table, { definitions }: Conventions): Table {
  const columns = [...table.columns.keys()].filter((index) => emptiesNa(definitions, table.columns[index]));
  return new Table({ ...table.data, naColumns: new Set(columns) });
}

/** A user's corpus needs its `conventions`, which `loadCorpus` reads. */
export function parseCorpus(bytes: Uint8Array, path: string, conventions?: Conventions): Corpus {
  return new Corpus(parseTable(bytes, path, ['file']), path, conventions);
}

export async function loadCorpus(files: Files, { path, bytes, draft }: CorpusSource): Promise<Corpus> {
  const conventions = await readConventions(files, path);
  if (!draft) return parseCorpus(bytes ?? (await readTableBytes(files, path)), path, conventions);
  const isEdited = [...draft.edits.values()].some((cells) => cells.size > 0);
  return isEdited
    ? parseCorpus(spliceDraft(draft), path, conventions)
    : new Corpus(tableFromShared(draft.table), path, conventions);
}
