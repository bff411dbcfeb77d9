import { posix } from 'node:path';
import { group, range } from 'd3-array';
import { contourCheck, contourCheckColumn, recordingCheckColumn } from '../../corpus/contours/checksum';
import { matchIdentities, type RowIdentity } from '../../corpus/keys/identity';
import { matchFiles } from '../../corpus/keys/match-files';
import { identityOf } from '../../corpus/keys/match-rows';
import type { RecordingFiles } from '../../corpus/recordings/list';
import type { Corpus } from '../../corpus/table/corpus';
import { listMeaning } from '../../formats/number-list';
import type { Recording } from '../recording';

/**
 * How a row stands to the folder. A `replaced` row was made from another take of the same name. An `unread` one
 * is of a recording outside the part of the folder that is being read.
 */
export type Link = 'same' | 'renamed' | 'replaced' | 'unread' | 'gone';

/** The rows of a corpus, linked to the recordings of a folder by name and content. */
export class LinkedRows {
  private readonly links: Link[];
  private readonly owners: (Recording | undefined)[] = [];
  private readonly byRecording: Map<string | undefined, number[]>;

  constructor(
    readonly corpus: Corpus,
    recordings: readonly Recording[],
    listed: readonly RecordingFiles[] = recordings,
  ) {
    this.links = corpus.files.map(() => 'gone');
    const byFile = new Map(recordings.map((recording) => [recording.file, recording]));
    for (const [file, rows] of matchFiles(corpus.files, listed).rows) {
      const recording = byFile.get(file);
      for (const row of rows) this.link(row, recording, this.linkByName(row, recording));
    }
    this.followContent(recordings);
    this.byRecording = group(range(corpus.rowCount), (row) => this.owners[row]?.file);
  }

  linkOf(row: number): Link {
    return this.links[row];
  }

  recordingOf(row: number): Recording | undefined {
    return this.owners[row];
  }

  rowsOf({ file }: Recording): number[] {
    return this.byRecording.get(file) ?? [];
  }

  /** The rows that have a recording. */
  get present(): number[] {
    return range(this.corpus.rowCount).filter((row) => this.owners[row]);
  }

  cell(row: number | undefined, column: string): string {
    const { table } = this.corpus;
    return row === undefined ? '' : table.cell(row, table.find(column));
  }

  /** Whether the row has a contour, and it is as Tunemap sampled it. */
  hasSampledContour(row: number): boolean {
    const f0 = this.cell(row, 'f0');
    return f0 !== '' && this.checkIn(row, contourCheckColumn) === contourCheck(f0);
  }

  /** Whether it has one that a person or another program wrote or changed. */
  hasTypedContour(row: number): boolean {
    return !this.hasSampledContour(row) && listMeaning(this.cell(row, 'f0')) !== '';
  }

  /** The row that each unit of a recording already has, also if its boundaries have been moved. */
  match(
    recording: Recording,
    units: readonly Omit<RowIdentity, 'file'>[],
    textColumn?: string,
  ): (number | undefined)[] {
    const { file } = recording;
    const rows = this.rowsOf(recording);
    const hasText = textColumn !== undefined && this.corpus.table.find(textColumn) >= 0;
    const matches = matchIdentities(
      units.map(({ stretch, channel, text }) => ({
        file,
        stretch,
        channel,
        text: hasText ? text : undefined,
      })),
      rows.map((row) => ({ ...identityOf(this.corpus, row, textColumn), file })),
    );
    return Array.from(matches, (at) => rows[at]);
  }

  /** However a spreadsheet has spelt it. Empty if there is none. */
  checkIn(row: number, column: string): string {
    const value = this.corpus.table.number(row, this.corpus.table.find(column));
    return Number.isNaN(value) ? '' : String(value);
  }

  private linkByName(row: number, recording: Recording | undefined): Link {
    if (!recording) return 'unread';
    const check = this.checkIn(row, recordingCheckColumn);
    const isKnown = check !== '' && recording.checks.length > 0;
    return isKnown && !recording.checks.includes(check) ? 'replaced' : 'same';
  }

  /** Rows whose name is gone, or is now another take's, go to a recording with their content that has no rows. */
  private followContent(recordings: readonly Recording[]): void {
    const rows = range(this.corpus.rowCount);
    const taken = new Set(rows.flatMap((row) => (this.links[row] === 'same' ? this.owners[row] : [])));
    const free = group(
      recordings.flatMap((recording) => recording.checks.map((check) => ({ check, recording }))),
      ({ check }) => check,
    );
    const strays = group(
      rows.filter((row) => this.links[row] === 'gone' || this.links[row] === 'replaced'),
      (row) => this.corpus.files[row],
      (row) => this.checkIn(row, recordingCheckColumn),
    );
    const found = new Set<Recording | undefined>();
    for (const [file, byCheck] of strays) {
      for (const [check, own] of byCheck) {
        const copies = (free.get(check) ?? []).filter(({ recording }) => !taken.has(recording));
        const namesake = copies.find(
          ({ recording }) => posix.basename(recording.file) === posix.basename(file),
        );
        const recording = (namesake ?? copies.at(0))?.recording;
        if (!recording) continue;
        for (const row of own) this.link(row, recording, 'renamed');
        taken.add(recording);
        found.add(recording);
      }
    }
    // A recording that brought its own rows to this name is no new take of the one that had it before.
    for (const row of rows)
      if (this.links[row] === 'replaced' && found.has(this.owners[row])) this.link(row, undefined, 'gone');
  }

  private link(row: number, recording: Recording | undefined, link: Link): void {
    this.owners[row] = recording;
    this.links[row] = link;
  }
}
