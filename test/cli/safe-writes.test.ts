import { spawn, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  readdirSync,
  readFileSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliPath, isOnWindows, tunemap } from '../support/cli';
import { folderWith } from '../support/folders';

const corpus = `file,label,f0\n${Array.from({ length: 50_000 }, (_, row) => `u${row},,"[${'101.5, '.repeat(30)}99]"\n`).join('')}`;
const labelled = corpus.replace('u7,,', 'u7,Fall,');
const label = (path: string) => ['label', path, '--set', 'u7=Fall'];

test.skipIf(isOnWindows)(
  'a write that runs out of room part of the way leaves the file as it was, and says so',
  () => {
    const folder = folderWith({ 'data.csv': corpus });
    const path = join(folder, 'data.csv');
    const limited = ['-c', 'ulimit -f 100; exec "$@"', 'sh', process.execPath, cliPath, ...label(path)];
    const { status, stderr } = spawnSync('sh', limited, { encoding: 'utf8' });
    expect([status, stderr]).toEqual([2, expect.stringContaining('Cannot write')]);
    expect(readFileSync(path, 'utf8') === corpus).toBe(true);
    expect(readdirSync(folder)).toEqual(['data.csv']);
  },
);

test('a process that is killed as it starts to save leaves the old file or the new', async () => {
  const folder = folderWith({ 'data.csv': corpus });
  const child = spawn(process.execPath, [cliPath, ...label(join(folder, 'data.csv'))]);
  const watcher = watch(folder, () => child.kill('SIGKILL'));
  await new Promise((resolve) => child.once('exit', resolve));
  watcher.close();
  expect([corpus, labelled].includes(readFileSync(join(folder, 'data.csv'), 'utf8'))).toBe(true);
});

test.skipIf(isOnWindows)('a saved file keeps its permissions', () => {
  const path = join(folderWith({ 'data.csv': corpus }), 'data.csv');
  chmodSync(path, 0o660);
  expect(tunemap(label(path)).status).toBe(0);
  expect(readFileSync(path, 'utf8') === labelled).toBe(true);
  expect(statSync(path).mode & 0o777).toBe(0o660);
});

test('--out never overwrites the input', () => {
  const path = join(folderWith({ 'data.csv': corpus }), 'data.csv');
  expect(tunemap(['map', path, '--method', 'pca', '--out', path]).status).toBe(2);
  expect(readFileSync(path, 'utf8') === corpus).toBe(true);
});

const small = 'file,label,f0\na,Rise,"[1, 2, 4]"\nb,Fall,"[5, 2, 1]"\nc,Rise,"[0, 3, 9]"\nd,,"[7, 3, 2]"\n';
const labelSet = 'label,key\nRise,r\nFall,f\n';

test.each([
  ['map data.csv --method pca --out other.csv', /other.csv is not an earlier result/],
  ['suggest data.csv --out labels.csv', /labels.csv is not an earlier result/],
  ['export data.csv --as counts --out other.csv', /other.csv is not an earlier result/],
  ['export data.csv --as prosobeast --out other.csv', /other.csv is not an earlier result/],
  ['suggest data.csv --out meta.csv', /meta.csv is not an earlier result/],
  ['map data.csv --method pca --out meta.csv', /meta.csv is not an earlier result/],
  ['export data.csv --as counts --out meta.csv', /meta.csv is not an earlier result/],
  ['export data.csv --as prosobeast --out pb.csv', /pb-labels.csv is not an earlier result/],
  ['import points.csv --out bare.csv', /bare.csv is not an earlier result/],
  ['accents train . --accents tones --out other.csv', /other.csv is not an earlier result/],
  ['triage train data.csv --out other.csv', /other.csv is not an earlier result/],
  ['label data.csv --set a=Fall --column F0', /cannot take a label/],
  ['agree data.csv --with other.csv --majority f0', /cannot take a label/],
  ['label data.csv --set a=Fall --column file', /cannot take a label/],
  ['export data.csv --as counts --out other.csv/counts.csv', /^tunemap: .*a part of the path is a file/],
])('"%s" is refused, and changes nothing', (command, message) => {
  const contents = {
    'data.csv': small,
    'other.csv': small,
    'labels.csv': labelSet,
    'pb-labels.csv': labelSet,
    'meta.csv': 'file,label\na,Rise\n',
    'points.csv': 'file,time,f0\na,0,100\na,0.1,110\n',
    'bare.csv': 'file,label,f0\nz,,"[1, 2]"\n',
  };
  const cwd = folderWith(contents);
  const { status, stderr } = tunemap(command.split(' '), { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  for (const [name, text] of Object.entries(contents))
    expect(readFileSync(join(cwd, name), 'utf8')).toBe(text);
});

test.each(['export --as long', 'export --as prosobeast', 'suggest'])(
  '"%s" replaces its own result until somebody changes it',
  (command) => {
    const cwd = folderWith({ 'data.csv': small });
    const out = join(cwd, 'out');
    const runWith = (label: string, ...flags: string[]) => {
      writeFileSync(join(cwd, 'data.csv'), small.replace('Fall', label));
      return tunemap([...command.split(' '), 'data.csv', '--out', 'out', ...flags], { cwd }).status;
    };
    expect([runWith('Fall'), runWith('Drop')]).toEqual([0, 0]);
    expect(readFileSync(out, 'utf8')).toContain('Drop');

    appendFileSync(out, 'checked by ear');
    expect(runWith('Fall')).toBe(2);
    expect(readFileSync(out, 'utf8')).toContain('checked by ear');
    expect(runWith('Fall', '--overwrite')).toBe(0);
    expect(readFileSync(out, 'utf8')).not.toContain('checked by ear');
  },
);
