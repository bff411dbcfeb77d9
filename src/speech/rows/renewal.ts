import { contourCheckColumn, recordingCheckColumn } from '../../corpus/contours/checksum';
import { semitonesAbove, unitsPerSemitone } from '../../corpus/contours/pitch-scale';
import { labelOf } from '../../corpus/labels/labels';
import { channelColumn } from '../../corpus/table/corpus';
import type { CellEdit } from '../../corpus/table/edits';
import { speakerColumn } from '../../corpus/table/speaker-column';
import { listMeaning, parseNumberList } from '../../formats/number-list';
import { raggedRow } from '../../numeric/ragged';
import { correctionsColumn } from '../../signal/pitch/corrections';
import type { Recording } from '../recording';
import type { LinkedRows } from './linked-rows';

/** What an analysis may do to the rows that a corpus already has. */
export interface RowPolicy {
  /** The column for the text of a word, syllable or interval. */
  textColumn?: string;
  /** Replaced on every run. */
  owns?: readonly string[];
  /** Filled where they are empty. */
  fills?: readonly string[];
  /** Never filled, as they may have been cleared on purpose, but counted if they differ. */
  compares?: readonly string[];
  replacesTypedContours?: boolean;
  /** For a row that was not made again: whether it goes, or else which of its cells are emptied. Default: none. */
  stale?: (row: number) => 'remove' | readonly string[];
}

export interface Changes {
  /** Rows whose contour is now another. */
  updated: number;
  /** Rows whose contour is the user's, and stays. */
  typed: number;
  /** Rows whose contour differs and has no checksum, so that it may be the user's, and stays. */
  unchecked: number;
  removed: number;
  /** Rows that were not made again, and stay. */
  stale: number;
  /** Cells in which a table or tier differs from the corpus, whose value stays. */
  differing: number;
  /** The new name of each. */
  renamed: Map<string, string>;
  replaced: Set<string>;
  /** Rows of replaced recordings that had corrections. */
  setAside: number;
}

type Cells = Readonly<Record<string, string | undefined>>;

/** They are sampled together, and are replaced or kept together. */
export const contourColumns = ['f0_ref', 'f0', 'dur', 'intensity', contourCheckColumn];
/** Where corrections go that were made on a take which has been replaced. Nothing applies them. */
export const setAsideColumn = 'f0_edits_old';

/** A quarter of a semitone. New files shift a speaker's bounds, and so old tracks, by less than is worth a diff. */
const contourTolerance = 5;
/** What writing a contour against another reference can move it by. */
const roundingTolerance = 0.15;

/**
 * The edits that bring the earlier rows of a corpus up to date. A row's key, speaker, text and sampled contour follow
 * its recording. Any other cell changes only as the policy says.
 */
export class Renewal {
  readonly cells: CellEdit[] = [];
  readonly removed: number[] = [];
  readonly changes: Changes = {
    ...{ updated: 0, typed: 0, unchecked: 0, removed: 0, stale: 0, differing: 0, setAside: 0 },
    renamed: new Map(),
    replaced: new Set(),
  };
  private readonly remade = new Set<number>();

  constructor(
    private readonly rows: LinkedRows,
    private readonly policy: RowPolicy,
    private readonly columns: readonly string[],
  ) {}

  renew(row: number, fresh: Cells): void {
    const { rows, policy } = this;
    if (rows.corpus.table.data.overlongRows.has(row)) return;
    this.remade.add(row);
    const stretch = rows.corpus.stretch(row);
    const moved = Object.entries({ start: stretch?.startSeconds, end: stretch?.endSeconds }).flatMap(
      ([column, seconds]) => (fresh[column] === undefined || Number(fresh[column]) === seconds ? [] : column),
    );
    for (const column of [...moved, ...(policy.owns ?? [])]) this.set(row, column, fresh[column]);
    if (fresh[channelColumn] && rows.cell(row, channelColumn).trim() === '')
      this.set(row, channelColumn, fresh[channelColumn]);
    if (rows.cell(row, speakerColumn).trim() !== fresh[speakerColumn])
      this.set(row, speakerColumn, fresh[speakerColumn]);
    // With a checksum, a shift that is left would count as newly typed, and be made a second time.
    const hasShifts = /halve|double/i.test(fresh[correctionsColumn] ?? rows.cell(row, correctionsColumn));
    const isDue = !hasShifts || rows.linkOf(row) === 'replaced';
    if (isDue && rows.checkIn(row, recordingCheckColumn) !== fresh[recordingCheckColumn])
      this.set(row, recordingCheckColumn, fresh[recordingCheckColumn]);
    if (fresh[correctionsColumn] !== undefined) this.set(row, correctionsColumn, fresh[correctionsColumn]);
    this.renewText(row, fresh);
    this.renewContour(row, fresh, moved.length > 0 || rows.linkOf(row) === 'replaced');
    for (const column of policy.fills ?? []) this.fill(row, column, fresh[column], true);
    for (const column of policy.compares ?? []) this.fill(row, column, fresh[column], false);
  }

  /** Deals with renamed and replaced recordings, and with the rows that are left. `read` gave rows in this run. */
  finish(read: ReadonlySet<Recording>): void {
    const { rows, changes } = this;
    const upToDate = new Set(
      rows.present.flatMap((row) => (rows.linkOf(row) === 'same' ? rows.recordingOf(row) : [])),
    );
    for (let row = 0; row < rows.corpus.rowCount; row++) {
      const [link, recording] = [rows.linkOf(row), rows.recordingOf(row)];
      if (link === 'unread') continue;
      const isEditable = !rows.corpus.table.data.overlongRows.has(row);
      // A file that cannot be read, such as a pointer that git has left in its place, is no new take.
      const isReplaced = link === 'replaced' && recording && read.has(recording);
      if (isReplaced && !upToDate.has(recording)) changes.replaced.add(recording.file);
      if (link === 'renamed' && recording) changes.renamed.set(rows.corpus.file(row), recording.file);

      const fate = this.remade.has(row) || !isEditable ? [] : (this.policy.stale?.(row) ?? []);
      if (fate === 'remove') {
        changes.removed = this.removed.push(row);
        continue;
      }
      if (!this.remade.has(row)) changes.stale++;
      if (!isEditable) continue;
      for (const column of fate) this.set(row, column, '');
      if (link === 'renamed') this.set(row, 'file', recording?.file);
      if (isReplaced) this.setAside(row);
    }
  }

  private setAside(row: number): void {
    const { rows } = this;
    if (!this.remade.has(row) && rows.hasSampledContour(row))
      for (const column of contourColumns) this.set(row, column, '');
    const corrections = rows.cell(row, correctionsColumn).trim();
    if (corrections === '') return;
    this.changes.setAside++;
    this.set(row, setAsideColumn, [rows.cell(row, setAsideColumn), corrections].filter(Boolean).join(' | '));
    this.set(row, correctionsColumn, '');
  }

  private renewText(row: number, fresh: Cells): void {
    const { textColumn } = this.policy;
    if (textColumn === undefined) return;
    if (this.rows.cell(row, 'info') === this.rows.cell(row, textColumn)) this.set(row, 'info', fresh.info);
    this.set(row, textColumn, fresh[textColumn]);
  }

  private renewContour(row: number, fresh: Cells, isOtherSpeech: boolean): void {
    const { rows, changes } = this;
    const hasSameReference = rows.checkIn(row, 'f0_ref') === (fresh.f0_ref ?? '');
    if (rows.hasTypedContour(row) && !this.policy.replacesTypedContours) {
      // Values that are just what sampling gives are nobody's own work. A corpus may be older than its checksums.
      const hasChecks = rows.corpus.table.find(contourCheckColumn) >= 0;
      if (!this.isWithin(hasChecks ? roundingTolerance : contourTolerance, row, fresh))
        return void changes[rows.checkIn(row, contourCheckColumn) === '' ? 'unchecked' : 'typed']++;
    } else if (!rows.hasTypedContour(row) && hasSameReference && !isOtherSpeech) {
      if (this.isWithin(contourTolerance, row, fresh)) return;
    }
    if (listMeaning(rows.cell(row, 'f0')) !== listMeaning(fresh.f0 ?? '')) changes.updated++;
    for (const column of contourColumns) {
      if (this.columns.includes(column) || rows.cell(row, column) !== '')
        this.set(row, column, fresh[column]);
    }
  }

  /** Compares them in Hz, so their references may differ. */
  private isWithin(tolerance: number, row: number, fresh: Cells): boolean {
    const { corpus } = this.rows;
    const values = parseNumberList(fresh.f0 ?? '');
    if (this.rows.cell(row, 'f0') === '') return values.length === 0;
    const old = raggedRow(corpus.contours.written, row);
    const oldHz = Number(this.rows.checkIn(row, 'f0_ref'));
    const shift = unitsPerSemitone * semitonesAbove(Number(fresh.f0_ref), oldHz);
    return (
      old.length > 0 &&
      old.length === values.length &&
      values.every((value, point) => Math.abs(value + shift - old[point]) <= tolerance)
    );
  }

  private fill(row: number, column: string, value: string | undefined, mayFill: boolean): void {
    const cell = this.rows.cell(row, column);
    const old = column === 'label' ? labelOf(cell) : cell;
    if (!value || old === value) return;
    if (old === '' && mayFill) this.set(row, column, value);
    else this.changes.differing++;
  }

  private set(row: number, column: string, value = ''): void {
    if (this.rows.cell(row, column) !== value) this.cells.push({ row, column, value });
  }
}
