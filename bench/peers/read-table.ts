// read-table tunemap|csv-parse FILE: the time to find the cells, and to have keys, labels and contours too.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { applyEdits } from '../../src/corpus/table/edits';

const [reader, path] = process.argv.slice(2);
const bytes = readFileSync(path);
const start = performance.now();
const elapsedMs = (): number => Math.round(performance.now() - start);
const peakMB = (): number => Math.round(process.resourceUsage().maxRSS / 1024);
const total = (values: Iterable<number>): number => {
  let sum = 0;
  for (const value of values) sum += Math.fround(value);
  return sum;
};

function withTunemap() {
  const corpus = parseCorpus(bytes, path);
  const cellsMs = elapsedMs();
  const [keys, labels, contours] = [corpus.keys, corpus.labels(), corpus.contours];
  const figures = { cellsMs, openMs: elapsedMs(), peakMB: peakMB() };
  applyEdits(corpus.table, { cells: [{ row: 5, column: 'label', value: 'New' }] });
  const editMs = elapsedMs() - figures.openMs;
  return {
    ...figures,
    editMs,
    checksum: keys.length + labels.join('').length + total(contours.written.values),
  };
}

function withCsvParse() {
  const rows = parse(bytes, { from: 2 });
  const cellsMs = elapsedMs();
  const keys = new Map(rows.map(([file], row) => [file, row]));
  const [labels, contours] = [rows.map((row) => row[2]), rows.map((row) => JSON.parse(row[3]))];
  const figures = { cellsMs, openMs: elapsedMs(), peakMB: peakMB() };
  return { ...figures, checksum: keys.size + labels.join('').length + total(contours.flat()) };
}

console.log(
  JSON.stringify({
    fileMB: Math.round(bytes.length / 1e6),
    ...(reader === 'tunemap' ? withTunemap() : withCsvParse()),
  }),
);
