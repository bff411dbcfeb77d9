import { join, relative } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { listRecordings, RecordingIndex, speakerFinder } from '../../src/corpus/recordings/recording-index';
import { formatWav } from '../../src/formats/audio/write';
import { createFiles } from '../../src/runtime/files';
import { soundOfRow } from '../../src/signal/row-sound';
import { folderWith } from '../support/folders';

const files = createFiles();
const folderOf = (names: string[]) => folderWith(Object.fromEntries(names.map((name) => [name, ''])));
const indexOf = (folder: string, access = files) => RecordingIndex.ofCorpus(access, join(folder, 'data.csv'));

// An index asks for single paths at first, and lists the folder once it has been used for many rows.
describe.each([0, 100])('after %d look-ups', (lookUps) => {
  async function find(names: string[], file: string, kind?: any) {
    const folder = folderOf(names);
    const index = await indexOf(folder);
    for (let count = 0; count < lookUps; count++) await index.find('other.wav');
    const path = await index.find(file, kind);
    return path && relative(folder, path).replaceAll('\\', '/').normalize();
  }

  it.each([
    ['a', 'a.wav'],
    ['a', 'audio/a.flac'],
    ['a.wav', 'deep/er/a.wav'],
    ['a.wav', 'a.flac'],
    ['s1.take 2', 's1.take 2.mp3'],
    ['anna\\a.wav', 'audio/anna/a.wav'],
    ['./ANNA/Été', 'wav/anna/e\u0301te\u0301.WAV'],
    ['C:\\Users\\me\\study\\anna\\a.wav', 'audio/anna/a.wav'],
  ])('finds %s at %s', async (file, path) => {
    expect(await find([path, 'b.wav'], file)).toBe(path.normalize());
  });

  it('takes the exact path over others of that name', async () => {
    expect(await find(['a.wav', 'a.mp3', 'old/a.wav'], 'a.wav')).toBe('a.wav');
  });

  it.each([[['anna/a.wav', 'bob/a.wav']], [['a.wav', 'a.mp3']], [['a.wav', 'audio/a.wav']]])(
    'does not guess among %j',
    async (names) => {
      await expect(find(names, 'a')).rejects.toThrow(/could mean any of 2 files/);
    },
  );

  it("never takes another speaker's file", async () => {
    expect(await find(['bob/a.wav'], 'anna/a.wav')).toBeUndefined();
    expect(await find(['bob/a.wav'], '/elsewhere/anna/a.wav')).toBeUndefined();
    expect(
      await find(['anna/a.wav', 'bob/b.wav', 'bob/a.TextGrid'], 'anna/a.wav', 'textGrid'),
    ).toBeUndefined();
    expect(
      await find(
        ['wav/anna/a.wav', 'grids/anna/b.TextGrid', 'grids/bob/a.TextGrid', 'wav/anna/b.wav'],
        'wav/anna/a.wav',
        'textGrid',
      ),
    ).toBeUndefined();
    await expect(find(['anna/a.wav', 'bob/a.wav', 'bob/a.TextGrid'], 'a', 'textGrid')).rejects.toThrow(
      /could mean/,
    );
  });

  it('finds companions beside a recording, in a parallel folder, and without sound', async () => {
    const names = [
      'wav/anna/1.wav',
      'wav/bob/1.wav',
      'grids/anna/1.TextGrid',
      'grids/bob/1.textgrid',
      '2.Pitch',
    ];
    expect(await find(names, 'wav/bob/1.wav', 'textGrid')).toBe('grids/bob/1.textgrid');
    expect(await find(names, '2.wav', 'pitch')).toBe('2.Pitch');
    expect(await find(['a.wav', 'a.txt', 'a.lab'], 'a', 'transcript')).toBe('a.lab');
  });
});

it('finds one row without listing the folder, and many rows with one listing', async () => {
  const spied = { ...files, list: vi.fn(files.list), stat: vi.fn(files.stat) };
  const index = await indexOf(folderOf(['audio/a.wav']), spied);
  await index.require('a');
  expect(spied.list).not.toHaveBeenCalled();
  for (let count = 0; count < 1000; count++) await index.require('a.wav');
  expect(spied.list).toHaveBeenCalledOnce();
  expect(spied.stat.mock.calls.length).toBeLessThan(200);
});

it('follows tunemap.json, but not out of the allowed folders', async () => {
  const root = folderWith({ 'corpus/tunemap.json': '{"audio": "..\\\\sound"}', 'sound/a.wav': '' });
  const corpus = join(root, 'corpus');
  expect(await (await indexOf(corpus)).find('a')).toBe(join(root, 'sound', 'a.wav'));
  await expect((await indexOf(corpus, createFiles([corpus]))).find('a')).rejects.toThrow(
    /outside the workspace/,
  );
});

it('says where it looked for a missing file', async () => {
  const folder = folderOf([]);
  await expect((await indexOf(folder)).require('a')).rejects.toThrow(join(folder, 'audio', 'a'));
});

it('lists recordings with their companions, and reports a doubtful companion', async () => {
  const folder = folderOf([
    'a.wav',
    'a.m4a',
    'a.TextGrid',
    'b.m4a',
    'c.wav',
    'x/c.TextGrid',
    'y/c.TextGrid',
    'd.Pitch',
    'notes.txt',
  ]);
  expect(await listRecordings(files, folder)).toEqual([
    { file: 'a.wav', name: 'a', audio: join(folder, 'a.wav'), textGrid: join(folder, 'a.TextGrid') },
    { file: 'b.m4a', name: 'b', audio: join(folder, 'b.m4a') },
    {
      file: 'c.wav',
      name: 'c',
      audio: join(folder, 'c.wav'),
      problem: expect.stringMatching(/x\/c.TextGrid, y/),
    },
    { file: 'd.Pitch', name: 'd', pitch: join(folder, 'd.Pitch') },
  ]);
});

it('finds a speaker in the name, or else in the folder', () => {
  expect(speakerFinder('^(\\d\\d)')('2024/03a01.wav')).toBe('03');
  expect(speakerFinder('_(?P<speaker>[a-z]+)$')('q_anna.wav')).toBe('anna');
  expect(speakerFinder('^([^/]+)/')('bob\\1.wav')).toBe('bob');
  expect(speakerFinder('s(\\d)')('a.wav')).toBeUndefined();
  expect(() => speakerFinder('(')).toThrow(/speaker pattern/);
});

it("gives a row's stretch, and refuses one past the end", async () => {
  const index = await indexOf(
    folderWith({ 'a.wav': formatWav({ samples: new Float32Array(8000), rateHz: 8000 }) }),
  );
  expect((await soundOfRow(index, 'a', { startSeconds: 0.5, endSeconds: 0.75 })).samples).toHaveLength(2000);
  await expect(soundOfRow(index, 'a', { startSeconds: 2, endSeconds: 3 })).rejects.toThrow(/lasts 1.00 s/);
});

it("pairs files within each speaker's own folders, and never across them", async () => {
  const folder = folderOf([
    's1/wav/a.wav',
    's1/grids/a.TextGrid',
    's2/wav/a.wav',
    's2/grids/a.TextGrid',
    's1/wav/b.wav',
    's2/grids/b.TextGrid',
  ]);
  const recordings = (await listRecordings(files, folder)).filter(({ audio }) => audio);
  expect(recordings.map(({ textGrid }) => textGrid)).toEqual([
    join(folder, 's1/grids/a.TextGrid'),
    undefined,
    join(folder, 's2/grids/a.TextGrid'),
  ]);
});
