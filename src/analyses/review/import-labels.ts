import { group, range } from 'd3-array';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { holdsLists, isNamed, Version } from '../../corpus/compare/version';
import { counterparts } from '../../corpus/keys/counterparts';
import { fileColumnNames, keyedByRecording } from '../../corpus/keys/file-column';
import { definitionsFor } from '../../corpus/labels/columns';
import { countLabels } from '../../corpus/labels/labels';
import { loadCorpus, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import type { CellEdit } from '../../corpus/table/edits';
import { parseTable, readTableBytes } from '../../formats/csv/read';
import { foldName } from '../../formats/fold-name';

interface Tables {
  corpus: CorpusSource;
  other: CorpusSource;
}

export interface ImportedLabels {
  cells: CellEdit[];
  /** How many of those cells have a label now. */
  replacedCount: number;
  /** Lines of the other table that match no one row, give a row two labels, or have too many cells. */
  skippedLines: number[];
  /** New labels that differ from one of the corpus's only in case, spaces or Unicode form. */
  lookalikes: { offered: string; known: string }[];
}

/** The columns of the other table that could hold labels. */
export async function textColumnsOf(input: Tables, { files }: JobContext): Promise<string[]> {
  const version = new Version((await loadTables(files, input)).other);
  return version.columns
    .filter((id) => isNamed(id) && !holdsLists(id) && !version.corpus.keyColumns.includes(id))
    .map((id) => version.name(id));
}

/**
 * The edits that bring in another table's labels. Its unlabelled rows clear nothing. With `respell`, its
 * lookalikes are written as the corpus spells them.
 */
export async function importLabels(
  input: Tables & { from: string; into: string; respell?: boolean },
  { files }: JobContext,
): Promise<ImportedLabels> {
  const { corpus, other } = await loadTables(files, input);
  other.table.require(input.from);
  const current = corpus.labels(input.into);
  const defined = definitionsFor(corpus.conventions?.definitions ?? [], input.into).map(({ label }) => label);
  const knownAs = spellingsOf(defined, current);
  const written = other.labels(input.from);
  const offered = input.respell ? written.map(knownAs) : written;

  const rows = counterparts(other, corpus);
  const cells: CellEdit[] = [];
  const skipped = [[...other.table.data.overlongRows]];
  const labelled = range(other.rowCount).filter((row) => offered[row] !== '');
  for (const [row, sources] of group(labelled, (source) => rows[source])) {
    const value = offered[sources[0]];
    const isClear = row >= 0 && sources.every((source) => offered[source] === value);
    if (!isClear || corpus.table.data.overlongRows.has(row)) skipped.push(sources);
    else if (value !== current[row]) cells.push({ row, column: input.into, value });
  }
  return {
    cells,
    replacedCount: cells.filter(({ row }) => current[row] !== '').length,
    skippedLines: skipped
      .flat()
      .map((row) => other.table.line(row))
      .sort((a, b) => a - b),
    lookalikes: [...new Set(cells.map(({ value }) => value))]
      .map((label) => ({ offered: label, known: knownAs(label) }))
      .filter(({ offered, known }) => offered !== known),
  };
}

async function loadTables(files: Files, input: Tables): Promise<{ corpus: Corpus; other: Corpus }> {
  const corpus = await loadCorpus(files, input.corpus);
  const { path, bytes = await readTableBytes(files, path) } = input.other;
  const recordings = Array.from(new Set(corpus.files), (file) => ({ file }));
  return {
    corpus,
    other: keyedByRecording(parseTable(bytes, path, fileColumnNames), recordings, corpus.conventions),
  };
}

/** A label that the corpus has stays as it is, since H and h may differ on purpose. */
function spellingsOf(defined: string[], used: string[]): (label: string) => string {
  const commonestFirst = [...countLabels(used)].sort(([, a], [, b]) => b - a).map(([label]) => label);
  const known = group(new Set([...defined, ...commonestFirst]), foldName);
  return (label) => {
    const alike = known.get(foldName(label)) ?? [label];
    return alike.includes(label) ? label : alike[0];
  };
}
