import type { Files } from '../../base/files';
import type { Settled } from '../../base/options';
import { givesSemitones } from '../../corpus/contours/pitch-scale';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import type { GlyphScale } from '../../corpus/maps/glyphs';
import type { LabelDefinition } from '../../corpus/labels/definition';
import { labelSetPath, readLabelSet } from '../../corpus/labels/label-set';
import { unlabelledColor } from '../../corpus/labels/colors';
import { labelStyles } from '../../corpus/labels/styles';
import { countLabels, defaultLabelColumn } from '../../corpus/labels/labels';
import type { StoredMap } from '../../corpus/maps/files';
import type { exportOptions } from './options';

/** As ProsoBeast spells it. */
export const unlabelledName = 'No label';

export interface ExportRequest extends Pick<Settled<typeof exportOptions>, 'as' | 'out' | 'column' | 'by'> {
  corpus: CorpusSource;
  /** The labels as the editor shows them. Default: those of labels.csv. */
  labelSet?: readonly LabelDefinition[];
  map?: StoredMap;
  /** For `figure`: multiples of the contours' usual size. */
  glyphScale?: GlyphScale;
  /** For a format that `takesRows`: only these. */
  rows?: readonly number[];
  /** For `figure`: in place of the labels' colours. */
  coloring?: FigureColoring;
}

export interface FigureColoring {
  /** What the colours stand for. */
  title: string;
  /** For each row. */
  colors: readonly string[];
  categories?: readonly { name: string; color: string; rows: number[] }[];
  scale?: { min: number; max: number; stops: readonly string[] };
}

export interface LabelGroup {
  name: string;
  color: string;
  rows: number[];
}

/** All that an export is made from. */
export interface Subject {
  request: ExportRequest;
  files: Files;
  corpus: Corpus;
  column: string;
  /** Empty for an unlabelled row. */
  labels: string[];
  /** Whether the row is to be exported at all. */
  includes: (row: number) => boolean;
  /** In display order, with labels that no row has. The unlabelled rows are the last. */
  groups: LabelGroup[];
  /** The files that are read, which the export must not replace. An exporter adds its own. */
  sources: string[];
  /** Tells the user of something that was left out or changed. */
  note: (message: string) => void;
}

export async function readSubject(
  request: ExportRequest,
  files: Files,
  note: Subject['note'],
): Promise<Subject> {
  const corpus = await loadCorpus(files, request.corpus);
  const column = request.column ?? defaultLabelColumn;
  if (column !== defaultLabelColumn) corpus.table.require(column);
  const labels = corpus.labels(column);
  const styles = labelStyles(
    request.labelSet ?? (await readLabelSet(files, corpus.path)),
    column,
    countLabels(labels),
  );
  const groups = new Map<string, LabelGroup>(
    styles.map(({ label, color }) => [label, { name: label, color, rows: [] }]),
  );
  groups.set('', { name: unlabelledName, color: unlabelledColor, rows: [] });
  const wanted = request.rows && new Set(request.rows);
  const includes = (row: number): boolean => wanted?.has(row) ?? true;
  labels.forEach((label, row) => includes(row) && groups.get(label)?.rows.push(row));
  const sources = [corpus.path, labelSetPath(corpus.path)];
  return { request, files, corpus, column, labels, includes, groups: [...groups.values()], sources, note };
}

/** The groups that have rows which pass the test, with only those rows. */
export function groupsOf(
  { groups }: { groups: readonly LabelGroup[] },
  isWanted: (row: number) => boolean,
): LabelGroup[] {
  return groups
    .map((group) => ({ ...group, rows: group.rows.filter(isWanted) }))
    .filter(({ rows }) => rows.length > 0);
}

export function hasExtension(path: string, extension: string): boolean {
  return path.toLowerCase().endsWith(`.${extension}`);
}

/** Tells how many rows an export lacks, if any. */
export function noteLeftOut({ corpus, request, note }: Subject, keptCount: number, reason: string): void {
  const count = request.rows?.length ?? corpus.rowCount;
  if (keptCount < count) note(`Left out for having ${reason}: ${count - keptCount} of ${count} rows.`);
}

/** Whether the export can give semitones. If not, it says why. */
export function hasSemitones({ corpus, note }: Subject): boolean {
  const { unit } = corpus.contours;
  if (unit === 'z') note('The contours are z-scores, so there are no semitones or Hz.');
  if (unit === 'unknown')
    note(
      'The unit of the pitch values is not known, so there are no semitones or Hz. Set the pitch unit of the corpus.',
    );
  return givesSemitones(unit);
}
