import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeTarget } from '../../src/analyses/extract/target';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';

function project() {
  const made = (points: number, audio = 'takes') => ({ audio, extract: { points } });
  const corpora = {
    'gone.csv': made(5),
    'other.csv': made(6, 'else'),
    'mine.csv': made(7),
    'later.csv': made(8),
  };
  return folderWith({
    'takes/a.wav': '',
    ...Object.fromEntries(['other.csv', 'mine.csv', 'later.csv'].map((name) => [name, 'file\na\n'])),
    'tunemap.json': JSON.stringify({ version: 1, corpora }),
  });
}

it.each([
  [undefined, 'mine.csv', 7],
  ['later.csv', 'later.csv', 8],
  ['gone.csv', 'mine.csv', 7],
  ['other.csv', 'mine.csv', 7],
])('after %s, the form for a folder starts with %s and its settings', async (last, name, points) => {
  const root = project();
  const target = await describeTarget(
    { folder: join(root, 'takes'), last: last && join(root, last) },
    jobContext(),
  );
  expect(target).toMatchObject({ out: join(root, name), exists: true, settings: { points } });
});
