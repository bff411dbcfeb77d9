import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { BackgroundJobs } from '../../src/runtime/background';
import { createFiles } from '../../src/runtime/files';
import { withLock } from '../../src/runtime/lock';
import { cliPath, isOnWindows, node, tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { repositoryIn } from '../support/git';

const corpusOf = (rows: number) =>
  `file,label,f0\n${Array.from({ length: rows }, (_, row) => `u${row},,"[${'101.5, '.repeat(30)}99]"\n`).join('')}`;
const corpus = corpusOf(3);
const labelled = corpus.replace('u1,,', 'u1,Fall,');
const label = (path: string) => ['label', path, '--set', 'u1=Fall'];
const patiently = { timeout: 60_000 };

function saved(content = corpus) {
  const folder = folderWith({ 'data.csv': content });
  const path = join(folder, 'data.csv');
  return { folder, path, read: () => readFileSync(path, 'utf8') };
}

test('six commands at once all succeed, and each changes its own line', async () => {
  const { folder, path } = saved(corpusOf(10_000));
  const { git, commit } = repositoryIn(folder);
  commit('Add the corpus');
  const rows = [0, 1, 2, 3, 4, 5];
  await Promise.all(
    rows.map((row) => promisify(execFile)(node, [cliPath, 'label', path, '--set', `u${row}=L${row}`])),
  );
  expect(git('diff', '--unified=0').match(/^\+u\d+,\w*/gm)).toEqual(rows.map((row) => `+u${row},L${row}`));
  expect(readdirSync(folder)).toEqual(['.git', 'data.csv']);
});

test('a change is made again on what another program saved meanwhile', async () => {
  const { path, read } = saved('a');
  await createFiles().update(path, async (bytes, write) => {
    if (String(bytes) === 'a') writeFileSync(path, 'b');
    await write(`${bytes} and mine`);
  });
  expect(read()).toBe('b and mine');
});

test('a file that never stops changing is left to the other program', async () => {
  const { folder, path, read } = saved('a');
  const change = createFiles().update(path, async (bytes, write) => {
    writeFileSync(path, `${bytes}a`);
    await write('mine');
  });
  await expect(change).rejects.toThrow('keeps changing');
  expect([read(), readdirSync(folder)]).toEqual([expect.stringMatching(/^a+$/), ['data.csv']]);
});

test('writers that all find no file do not replace each other', async () => {
  const path = join(folderWith(), 'new', 'answers.csv');
  await Promise.all(
    [...'abcdef'].map((letter) =>
      createFiles().update(path, (bytes, write) => write(`${bytes ?? ''}${letter}`)),
    ),
  );
  expect([...readFileSync(path, 'utf8')].sort().join('')).toBe('abcdef');
});

test('the lock of a process that was killed is taken over', async () => {
  const { folder, path, read } = saved();
  const lock = await withLock(path, async () =>
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.lock')),
    ),
  );
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect([tunemap(label(path)).status, read(), readdirSync(folder)]).toEqual([0, labelled, ['data.csv']]);
});

test.skipIf(isOnWindows).each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
  "%s leaves no temporary file, and another writer's lock",
  async (signal) => {
    const { folder, path, read } = saved();
    await withLock(path, async () => {
      const before = readdirSync(folder);
      const child = spawn(node, [cliPath, ...label(path)]);
      await expect.poll(() => readdirSync(folder).join(), patiently).toContain('.tmp');
      child.kill(signal);
      expect(await once(child, 'exit')).toEqual([null, signal]);
      expect([read(), readdirSync(folder)]).toEqual([corpus, before]);
    });
  },
);

test('a job that is cancelled in the editor leaves no temporary file', async () => {
  const { folder, path } = saved();
  const cancel = new AbortController();
  await withLock(join(folder, 'data.pairs.csv'), async () => {
    const environment = { workerPath: join(cliPath, '../worker.js') };
    const input = { corpus: { path }, pair: [0, 1] };
    const job = new BackgroundJobs().run(environment, 'triage.recordComparison', input, {
      signal: cancel.signal,
    });
    await expect.poll(() => readdirSync(folder).join(), patiently).toContain('.tmp');
    cancel.abort();
    await expect(job).rejects.toMatchObject({ name: 'AbortError' });
  });
  expect(readdirSync(folder)).toEqual(['data.csv']);
});

const isRoot = process.getuid?.() === 0 && !isOnWindows;
const [owner, colleague, lab] = [4001, 4002, 4100];

test.runIf(isRoot)('a save by root keeps the owner and the group', () => {
  const { path, read } = saved();
  chownSync(path, owner, lab);
  tunemap(label(path));
  expect([read(), statSync(path)]).toMatchObject([labelled, { uid: owner, gid: lab }]);
});

test.runIf(isRoot)("a colleague's save keeps the lab's group", () => {
  const { folder, path, read } = saved();
  for (const shared of [folder, path]) chownSync(shared, owner, lab);
  chmodSync(folder, 0o770);
  chmodSync(path, 0o660);
  // The colleague may not read this checkout, so only the saving is done as them.
  const asColleague = `const fs = require('node:fs/promises'), { open } = fs;
    fs.open = async (...args) => {
      await import(${JSON.stringify(
        join(
          cliPath,
          '..',
          readdirSync(join(cliPath, '..')).find((name) => name.startsWith('proper-lockfile')),
        ),
      )});
      process.setgroups([${lab}]), process.setgid(${colleague}), process.setuid(${colleague});
      return open(...args);
    };
    require('node:module').syncBuiltinESMExports();`;
  const preload = join(folderWith({ 'colleague.cjs': asColleague }), 'colleague.cjs');
  const { stderr } = tunemap(label(path), { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  expect([stderr, read(), statSync(path)]).toMatchObject([
    '',
    labelled,
    { uid: colleague, gid: lab, mode: 0o100660 },
  ]);
});

test.runIf(isOnWindows)(
  'a file that another program holds is waited for, and then the cause is named',
  async () => {
    const { folder, path, read } = saved();
    const signs = folderWith();
    // It lets go of the file once it is told to and a save is waiting, as a scanner would.
    const holder = `const fs = require('fs'), [, folder, signs] = process.argv;
    fs.openSync(folder + '/data.csv'), fs.writeFileSync(signs + '/held', '');
    setInterval(() => {
      const isAwaited = fs.readdirSync(folder).some((name) => name.endsWith('.lock'));
      if (isAwaited && fs.existsSync(signs + '/let go')) setTimeout(process.exit, 300);
    }, 20);
    setTimeout(process.exit, 90000);`;
    spawn(node, ['-e', holder, folder, signs]);
    await expect.poll(() => existsSync(join(signs, 'held')), patiently).toBe(true);
    expect(tunemap(label(path))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('such as Excel'),
    });
    expect([read(), readdirSync(folder)]).toEqual([corpus, ['data.csv']]);
    writeFileSync(join(signs, 'let go'), '');
    expect([tunemap(label(path)).status, read()]).toEqual([0, labelled]);
  },
);
