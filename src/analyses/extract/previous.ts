import { dirname, join, resolve } from 'node:path';
import { greatest } from 'd3-array';
import { InputError } from '../../base/errors';
import type { Files } from '../../base/files';
import { contourCheck, contourCheckColumn } from '../../corpus/contours/checksum';
import { contourColumnNames, loadCorpus, type Corpus } from '../../corpus/table/corpus';
import type { ExtractionSettings } from '../../corpus/settings/extraction';
import { matchFiles, type RowsByFile } from '../../corpus/keys/match-files';
import type { RecordingFiles } from '../../corpus/recordings/recording-index';
import type { CorpusSettings } from '../../corpus/settings/settings';
import type { Stretch } from '../../formats/audio/sound';
import { listMeaning } from '../../formats/number-list';
import { parseDecimal } from '../../formats/numbers';
import type { Item } from './plan';

/** The corpus that is already at the output's path, and that extraction brings up to date. */
export class Previous {
  private readonly matched: RowsByFile;

  constructor(
    readonly corpus: Corpus,
    recordings: readonly RecordingFiles[],
  ) {
    this.matched = matchFiles(corpus.files, recordings);
  }

  /** Undefined if there is nothing at the path, or an empty file. */
  static async load(files: Files, path: string): Promise<Corpus | undefined> {
    return (await files.stat(path))?.size ? loadCorpus(files, { path }) : undefined;
  }

  cell(row: number | undefined, column: string): string {
    const { table } = this.corpus;
    return row === undefined ? '' : table.cell(row, table.find(column));
  }

  /** The rows whose recording is in the folder. */
  get presentRows(): number[] {
    return [...this.matched.rows.values()].flat();
  }

  /** Whether the row has a contour that is not as extraction left it. */
  hasOwnContour(row: number): boolean {
    const f0 = this.cell(row, 'f0');
    return (
      listMeaning(f0) !== '' && parseDecimal(this.cell(row, contourCheckColumn)) !== Number(contourCheck(f0))
    );
  }

  stretchesOf(file: string): (Stretch | undefined)[] {
    return (this.matched.rows.get(file) ?? []).map((row) => this.corpus.stretch(row));
  }

  /**
   * The row that each item already has. A word whose boundaries have been moved keeps its row, and with it
   * its label, if it has the same text and the two mostly overlap.
   */
  rowsOf(file: string, items: readonly Item[], textColumn: string): (number | undefined)[] {
    const free = new Map((this.matched.rows.get(file) ?? []).map((row) => [row, this.corpus.stretch(row)]));
    const claim = (row: number | undefined): number | undefined => {
      if (row !== undefined) free.delete(row);
      return row;
    };
    const findSame = ({ stretch }: Item): number | undefined => {
      for (const [row, own] of free)
        if (own?.startSeconds === stretch?.startSeconds && own?.endSeconds === stretch?.endSeconds)
          return row;
      return undefined;
    };
    const findMoved = ({ stretch, text }: Item): number | undefined => {
      const alike = [...free].filter(
        ([row, own]) => sharedPart(own, stretch) > 0.5 && this.cell(row, textColumn) === text,
      );
      return greatest(alike, ([, own]) => sharedPart(own, stretch))?.[0];
    };
    return items
      .map((item) => claim(findSame(item)))
      .map((row, index) => row ?? claim(findMoved(items[index])));
  }

  /** Refuses where a run would replace contours that it did not make, or put labels on other speech. */
  async assertUpdatable(
    files: Files,
    folder: string,
    stored: CorpusSettings,
    settings: ExtractionSettings,
  ): Promise<void> {
    const { table, path } = this.corpus;
    const refuse = (cause: string): never => {
      throw new InputError(`${path} ${cause}. Choose another name for the new corpus.`);
    };
    if (table.find(...contourColumnNames) >= 0 && (table.find('f0') < 0 || table.find('f0_ref') < 0)) {
      refuse('has contours that Tunemap did not extract, and they would be replaced');
    }
    if (
      table.find('f0') >= 0 &&
      this.corpus.contours.unit === 'hz' &&
      this.presentRows.some((row) => this.hasOwnContour(row))
    )
      refuse('has contours in Hz, which cannot share a table with those that Tunemap extracts');
    const clash = table.find('f0_ref') < 0 && ['dur', 'intensity'].find((name) => table.find(name) >= 0);
    if (clash) refuse(`has its own "${clash}" column, which would be replaced`);
    const unit =
      stored.extract?.unit ??
      (this.corpus.hasStretches && table.find(settings.unit) >= 0 ? settings.unit : 'utterance');
    if (unit !== settings.unit) refuse(`has a row for each ${unit}, not each ${settings.unit}`);

    const oldFolder = stored.extract && stored.audio ? resolve(dirname(path), stored.audio) : folder;
    if (oldFolder === folder) return;
    for (const file of new Set(this.corpus.files)) {
      const [before, now] = await Promise.all(
        [oldFolder, folder].map((root) => files.stat(join(root, file))),
      );
      if (before && before.size !== now?.size) refuse(`was made from other recordings, in ${oldFolder}`);
    }
  }
}

/** Of the shorter of the two. */
function sharedPart(a: Stretch | undefined, b: Stretch | undefined): number {
  if (!a || !b) return 0;
  const shared = Math.min(a.endSeconds, b.endSeconds) - Math.max(a.startSeconds, b.startSeconds);
  return shared / Math.min(a.endSeconds - a.startSeconds, b.endSeconds - b.startSeconds);
}
