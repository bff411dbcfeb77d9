import { createHash } from 'node:crypto';
import type { JobContext } from '../../base/job';
import type { Problem } from '../../base/problem';
import { pack, type Packed } from '../../base/wire';
import { corpusProblems } from '../../corpus/table/check';
import type { Side } from '../../corpus/compare/align';
import { resolveConflictMarkers } from '../../corpus/compare/markers';
import { otherSide, type SideNames } from '../../corpus/compare/sides';
import { rowsWithContour } from '../../corpus/contours/contours';
import { Corpus, parseCorpus, type CorpusBytes } from '../../corpus/table/corpus';
import { readConventions, readingOf } from '../../corpus/table/conventions';
import { speakerColumnsAmong } from '../../corpus/table/speaker-column';
import { columnMaps, type Positions, type StoredMap } from '../../corpus/maps/files';
import { matchRows } from '../../corpus/keys/match-rows';
import { applyRowChanges, isPending, type RowChange } from '../../corpus/table/row-changes';
import type { OpenClash } from '../../corpus/table/working-copy';
import { shareTable, tableFromShared, type SharedTable } from '../../formats/csv/shared';
import { contoursOrNone, viewOf, type CorpusView } from './corpus-view';
import { readMapFolder, type MapFolder } from './maps';
import { sketchMap } from './sketch';

export interface OpenRequest {
  corpus: CorpusBytes;
  /** The version that is open now, if the file is being read again. */
  previous?: SharedTable;
  /** The common ancestor, for a file with conflict markers. */
  mergeBase?: Uint8Array;
  sides?: SideNames;
  /** The unsaved ones, which are made before the corpus is shown. */
  rowChanges?: readonly RowChange[];
}

/** All that the first picture needs. It is the job's partial result. */
export interface OpenedCorpus {
  table: SharedTable;
  view: Packed<CorpusView>;
  /** The conventions that it was read by, from `readingOf`. */
  reading: string;
  columnMaps: StoredMap[];
  mapFolder: MapFolder;
  /** For a large corpus with no stored map, something to show until its first map is made. */
  sketch?: Positions;
  /** For each row of the previous version, its row now, or -1. */
  movedRows?: Int32Array;
  /** As in the audit, which would come too late for the edits that are carried over. */
  twinKeys?: Map<number, string>;
  /** The file held git's conflict markers, and `table` is its two sides merged. */
  hadMarkers: boolean;
  /** The user's own side is `ours` in each, whatever git calls it. */
  clashes: OpenClash[];
  sideNames?: Record<Side, string>;
  /** The keys of the row changes that the file has overtaken, or whose merge is over. */
  lapsedRowKeys: string[];
}

/** What can wait until the corpus is on the screen. */
export interface CorpusAudit {
  /** The first of `problemCount`. */
  problems: Problem[];
  problemCount: number;
  /** The keys of the rows that share their file and stretch with another. */
  twinKeys: Map<number, string>;
  /** Equal for corpora whose maps would be equal, whatever their labels. */
  fingerprint: string;
  mappableRows: number;
}

const listedProblems = 1000;
/** With fewer, the first map itself comes at once. */
const fewestRowsToSketch = 5000;

export async function openCorpus(
  { corpus: { bytes, path }, previous, mergeBase, sides, rowChanges = [] }: OpenRequest,
  { files, partial }: JobContext<OpenedCorpus>,
): Promise<CorpusAudit> {
  const conventions = await readConventions(files, path);
  const merge = await resolveConflictMarkers(
    bytes,
    path,
    () => Promise.resolve(mergeBase),
    conventions,
    sides?.own,
  );
  const merged = parseCorpus(merge?.bytes ?? bytes, path, conventions);
  const contested = new Set(merge?.clashes.flatMap(({ key, removedBy }) => (removedBy ? key : [])));
  const holds = (change: RowChange): boolean =>
    isPending(merged, change) && (!change.isAnswer || contested.has(change.key));
  const pending = rowChanges.filter(holds);
  const content = pending.length > 0 ? applyRowChanges(merged, pending) : (merge?.bytes ?? bytes);
  const corpus = pending.length > 0 ? parseCorpus(content, path, conventions) : merged;
  const view = pack(viewOf(corpus));
  const [inColumns, mapFolder] = [columnMaps(corpus), await readMapFolder(files, corpus)];
  const needsSketch =
    !previous &&
    corpus.hasContours &&
    inColumns.length + mapFolder.maps.length === 0 &&
    corpus.rowCount >= fewestRowsToSketch;
  partial({
    table: shareTable(corpus.table, content),
    view,
    reading: readingOf(conventions, corpus.table.columns),
    columnMaps: inColumns,
    mapFolder,
    sketch: needsSketch ? sketchMap(corpus.contours.semitones) : undefined,
    movedRows: previous && matchRows(new Corpus(tableFromShared(previous), path), corpus),
    twinKeys: previous && twinKeysOf(corpus),
    hadMarkers: merge !== undefined,
    clashes: (merge?.clashes ?? [])
      .map(({ key, ...clash }) => ({ ...clash, row: corpus.rowOf(key) ?? -1, isMarked: true }))
      .filter(({ row }) => row >= 0),
    sideNames: sides && { ours: sides[sides.own], theirs: sides[otherSide(sides.own)] },
    lapsedRowKeys: rowChanges.filter((change) => !holds(change)).map(({ key }) => key),
  });

  const problems = corpusProblems(corpus, conventions.definitions);
  return {
    problems: problems.slice(0, listedProblems),
    problemCount: problems.length,
    twinKeys: twinKeysOf(corpus),
    fingerprint: fingerprintOf(corpus),
    mappableRows: rowsWithContour(contoursOrNone(corpus)).length,
  };
}

function twinKeysOf(corpus: Corpus): Map<number, string> {
  return new Map(corpus.duplicates.flat().map((row) => [row, corpus.keys[row]]));
}

function fingerprintOf(corpus: Corpus): string {
  const { values, offsets } = contoursOrNone(corpus).written;
  const hash = createHash('sha1').update(values).update(offsets);
  for (const column of [...speakerColumnsAmong(corpus.table.columns), 'intensity'])
    hash.update(corpus.texts(column).join('\0'));
  if (corpus.conventions?.pitchUnit) hash.update(corpus.conventions.pitchUnit);
  return hash.digest('hex');
}
