import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createCache } from '../../src/runtime/cache';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

const table = (label: string) => `file,label,confidence\na,${label},0.9\n`;
const outputsOf = (overwrite?: true) => jobContext({ cache: createCache(folderWith()), overwrite }).outputs;

test('a checked copy of a result is kept, though its header is ours, and then nothing is written', async () => {
  const outputs = outputsOf();
  const [result, checked] = ['result.csv', 'checked.csv'].map((name) => join(folderWith(), name));
  await outputs.write([{ path: result, content: table('Rise') }]);
  copyFileSync(result, checked);
  writeFileSync(checked, table('Fall'));
  const both = [result, checked].map((path) => ({ path, content: table('Level') }));
  await expect(outputs.write(both)).rejects.toMatchObject({ wouldReplace: [checked] });
  expect([result, checked].map((path) => readFileSync(path, 'utf8'))).toEqual([table('Rise'), table('Fall')]);
});

test('what git holds unchanged may go, whatever its line ends, and what is only staged may not', async () => {
  const folder = folderWith({ 'sub/kept.csv': table('Rise'), 'sub/changed.csv': table('Rise') });
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org'];
  const git = (...args: string[]) => execFileSync('git', ['-C', folder, ...identity, ...args]);
  const [kept, changed] = ['kept.csv', 'changed.csv'].map((name) => ({ path: join(folder, 'sub', name) }));
  git('init', '--quiet');
  git('add', '.');
  await expect(outputsOf().check([kept])).rejects.toThrow('git holds no copy');
  git('commit', '--quiet', '--message', 'Add');
  writeFileSync(kept.path, table('Rise').replaceAll('\n', '\r\n'));
  writeFileSync(changed.path, table('Fall'));
  git('add', 'sub/changed.csv');
  await expect(outputsOf().check([kept, changed])).rejects.toMatchObject({ wouldReplace: [changed.path] });
});

test('the settings and the sources stay, even if the user agrees to lose a file', async () => {
  const folder = folderWith({ 'data.csv': table('Rise'), 'tunemap.json': '{}' });
  symlinkSync(join(folder, 'data.csv'), join(folder, 'link.csv'));
  const write = (name: string) =>
    outputsOf(true).write([{ path: join(folder, name), content: '' }], {
      sources: [join(folder, 'data.csv')],
    });
  await expect(write('tunemap.json')).rejects.toThrow("a corpus's settings");
  await expect(write('link.csv')).rejects.toThrow('which it is made from');
});
