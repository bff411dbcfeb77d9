import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../src/base/wire';
import { BackgroundJobs } from '../../src/runtime/background';
import { createCache } from '../../src/runtime/cache';
import { createFiles } from '../../src/runtime/files';
import { folderWith } from '../support/folders';

const workerPath = resolve(import.meta.dirname, '../../dist/worker.js');
const rows = Array.from({ length: 3000 }, (_, row) => `u${row},"[${Math.sin(row)}, ${Math.cos(row)}, -9.5]"`);
const corpus = { path: join(folderWith(), 'data.csv'), bytes: Buffer.from(`file,f0\n${rows.join('\n')}\n`) };
const settings = { method: 'tsne', features: 'raw', durations: false, steps: 10_000 } as const;

test('confined files refuse a path, or a link, that leads out of the allowed folders', async () => {
  const root = folderWith({ 'open/a.txt': 'a', 'open-too/secret.txt': 's' });
  symlinkSync('../open-too', join(root, 'open/link'));
  const files = createFiles([join(root, 'open')]);
  expect(String(await files.read(join(root, 'open/a.txt')))).toBe('a');
  for (const path of ['open-too/secret.txt', 'open/../open-too/secret.txt', 'open/link/secret.txt']) {
    await expect(files.read(`${root}/${path}`)).rejects.toMatchObject({ folder: join(root, 'open-too') });
  }
  await expect(files.write(join(root, 'open/link/new.txt'), '')).rejects.toThrow('outside the workspace');
});

test('a damaged cache entry is computed again', async () => {
  const folder = folderWith();
  const cache = createCache(folder);
  await cache.remember(['key'], () => Float32Array.of(1, 2));
  expect(await cache.remember(['key'], () => 'computed')).toEqual(Float32Array.of(1, 2));
  const entry = readdirSync(folder, { recursive: true, withFileTypes: true }).find((found) => found.isFile());
  const path = join(entry.parentPath, entry.name);
  writeFileSync(path, readFileSync(path).fill(7, 30));
  expect(await cache.remember(['key'], () => 'computed')).toBe('computed');
});

test('a job is cancelled in mid-run', async () => {
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onPartial: () => cancel.abort() };
  const job = new BackgroundJobs().run({ workerPath }, 'map.computeMap', { corpus, settings }, options);
  await expect(job).rejects.toMatchObject({ name: 'AbortError' });
});

test('a worker that dies gives an error, and the next job runs', async () => {
  const jobs = new BackgroundJobs();
  const dying = join(folderWith({ 'worker.cjs': 'process.exit(3);' }), 'worker.cjs');
  await expect(jobs.run({ workerPath: dying }, 'open.readShapes', { corpus })).rejects.toThrow(
    'stopped unexpectedly',
  );
  expect((await jobs.run({ workerPath }, 'open.readShapes', { corpus })).rows).toHaveLength(3000);
});

test('messages keep what JSON would lose, and send no more of a buffer than their view', () => {
  const message = { list: [NaN, undefined, -Infinity], map: new Map([['a', new Set([1])]]) };
  expect(unpack(structuredClone(pack(message)))).toEqual(message);
  expect(pack(new Float32Array(100).subarray(2, 4)).arrays[0].buffer.byteLength).toBe(8);
});
