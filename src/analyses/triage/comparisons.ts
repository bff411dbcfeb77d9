// Answers to "which is more excited?", kept beside the corpus so that git can share and merge them.
import { range } from 'd3-array';
import type { Files } from '../../base/files';
import type { JobContext } from '../../base/job';
import { answersPath } from '../../corpus/table/answers';
import { loadCorpus, rowKey, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { applyEdits } from '../../corpus/table/edits';
import { parseTable, readTable } from '../../formats/csv/read';
import { formatTable } from '../../formats/csv/write';
import type { Pair } from '../../learn/ranker';
import { createRandom } from '../../numeric/random';
import type { LinkedRows } from '../../speech/rows/linked-rows';
import { usableRows } from './columns';

/** The more excited row comes first. */
interface Answer {
  corpus: CorpusSource;
  pair: Pair;
}

const sides = ['higher', 'lower'];
const columns = sides.flatMap((side) => [`${side}_file`, `${side}_start`, `${side}_end`]);

/** The answers on `strayLines` name a segment that the corpus does not have. */
export async function readComparisons(
  files: Files,
  corpus: Corpus,
): Promise<{ pairs: Pair[]; strayLines: number[] }> {
  const path = answersPath(corpus.path, 'pairs');
  if (!(await files.stat(path))) return { pairs: [], strayLines: [] };
  const table = await readTable(files, path, ['higher_file']);
  const places = sides.map((side) => [
    table.require(`${side}_file`),
    table.find(`${side}_start`),
    table.find(`${side}_end`),
  ]);
  const strayLines: number[] = [];
  const pairs = range(table.rowCount).flatMap((answer): Pair[] => {
    const [higher, lower] = places.map(([file, ...times]) => {
      const [startSeconds, endSeconds] = times.map((column) => table.number(answer, column));
      const stretch = Number.isNaN(startSeconds + endSeconds) ? undefined : { startSeconds, endSeconds };
      return corpus.rowOf(rowKey(table.cell(answer, file).trim(), stretch));
    });
    if (higher !== undefined && lower !== undefined) return [[higher, lower]];
    strayLines.push(table.line(answer));
    return [];
  });
  return { pairs, strayLines };
}

export async function recordComparison(input: Answer, { files }: JobContext): Promise<void> {
  const { path, cells } = await answerOf(files, input);
  const values = Object.fromEntries(columns.map((column, index) => [column, cells[index]]));
  await files.update(path, (bytes = Buffer.from(formatTable(columns, [])), write) =>
    write(applyEdits(parseTable(bytes, path, ['higher_file']), { addRows: [{ values }] })),
  );
}

/** Takes out the latest answer that says this. */
export async function withdrawComparison(input: Answer, { files }: JobContext): Promise<void> {
  const { path, cells } = await answerOf(files, input);
  await files.update(path, async (bytes, write) => {
    if (!bytes) return;
    const table = parseTable(bytes, path, ['higher_file']);
    const row = range(table.rowCount).findLast((answer) =>
      columns.every((column, index) => table.cell(answer, table.find(column)) === cells[index]),
    );
    if (row !== undefined) await write(applyEdits(table, { removeRows: [row] }));
  });
}

async function answerOf(files: Files, input: Answer): Promise<{ path: string; cells: string[] }> {
  const corpus = await loadCorpus(files, input.corpus);
  const cells = input.pair.flatMap((row) => [
    corpus.files[row],
    String(corpus.stretch(row)?.startSeconds ?? ''),
    String(corpus.stretch(row)?.endSeconds ?? ''),
  ]);
  return { path: answersPath(corpus.path, 'pairs'), cells };
}

/** Gives the answers about a renamed recording its new name. */
export async function followRenames(files: Files, rows: LinkedRows): Promise<void> {
  const renamed = rows.present.filter((row) => rows.linkOf(row) === 'renamed');
  const names = new Map(renamed.map((row) => [rows.corpus.file(row), rows.recordingOf(row)?.file]));
  if (names.size === 0) return;
  const path = answersPath(rows.corpus.path, 'pairs');
  await files.update(path, async (bytes, write) => {
    if (!bytes) return;
    const table = parseTable(bytes, path, ['higher_file']);
    const cells = sides.flatMap((side) => {
      const column = table.require(`${side}_file`);
      return table.column(column).flatMap((file, row) => {
        const value = names.get(file.trim());
        return value === undefined ? [] : { row, column, value };
      });
    });
    await write(applyEdits(table, { cells }));
  });
}

/** Pairs that were not asked before, in no telling order. The least compared segments come first. */
export async function proposeComparisons(
  input: { corpus: CorpusSource; count: number },
  { files, seed }: JobContext,
): Promise<Pair[]> {
  const corpus = await loadCorpus(files, input.corpus);
  const random = createRandom(seed);
  const answered = (await readComparisons(files, corpus)).pairs;
  const asked = new Set(answered.flatMap(([a, b]) => [`${a} ${b}`, `${b} ${a}`]));
  const uses = new Uint32Array(corpus.rowCount);
  for (const row of answered.flat()) uses[row]++;
  const rows = random.shuffle(usableRows(corpus)).sort((a, b) => uses[a] - uses[b]);
  const pairs = range(0, rows.length - 1, 2).map((at): Pair => [rows[at], rows[at + 1]]);
  return pairs.filter(([a, b]) => !asked.has(`${a} ${b}`)).slice(0, input.count);
}
