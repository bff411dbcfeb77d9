import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { median, range } from 'd3-array';
import { buildSync } from 'esbuild';
import { parseTable } from '../../src/formats/csv/read';
import { formatTable } from '../../src/formats/csv/write';
import { syntheticColumns, syntheticRows } from '../support/corpora';

export const parts = {
  /** Each reader runs in a process of its own, for its peak memory. */
  async speed(): Promise<void> {
    const folder = mkdtempSync(join(tmpdir(), 'tunemap-bench-'));
    const [path, reader] = [join(folder, 'data.csv'), join(folder, 'reader.mjs')];
    const entryPoints = [resolve(import.meta.dirname, '../peers/read-table.ts')];
    buildSync({ entryPoints, outfile: reader, bundle: true, platform: 'node', format: 'esm' });
    const results = [];
    for (const rows of [10_000, 100_000, 1_000_000]) {
      writeFileSync(path, formatTable(syntheticColumns, syntheticRows(rows)));
      for (const name of ['tunemap', 'csv-parse']) {
        const args = ['--max-old-space-size=8000', reader, name, path];
        const runs = range(5).map(() =>
          JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })),
        );
        const medians = Object.keys(runs[0]).map((key) => [key, median(runs, (run) => run[key])]);
        results.push({ rows, reader: name, ...Object.fromEntries(medians) });
      }
      assert.equal(results.at(-1).checksum, results.at(-2).checksum);
    }
    console.table(results);
    rmSync(folder, { recursive: true });
  },

  async spectrum(data: string): Promise<void> {
    const folder = join(data, 'formats/csv-spectrum');
    for (const name of readdirSync(join(folder, 'csvs'))) {
      // A checkout may have turned the line ends of these files into line feeds.
      const text = readFileSync(join(folder, 'csvs', name), 'utf8');
      const table = parseTable(
        Buffer.from(name.includes('crlf') ? text.replace(/\r?\n/g, '\r\n') : text),
        name,
      );
      const records = Array.from({ length: table.rowCount }, (_, row) =>
        Object.fromEntries(table.columns.map((column, index) => [column, table.cell(row, index)])),
      );
      assert.deepEqual(
        records,
        JSON.parse(readFileSync(join(folder, 'json', name.replace('.csv', '.json')), 'utf8')),
      );
      console.log(`${name} is read as expected`);
    }
  },
};
