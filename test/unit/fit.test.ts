import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { extract } from '../../src/analyses/extract/extract';
import { checkCorpus } from '../../src/analyses/review/check';
import { spokenIntervals } from '../../src/formats/praat/textgrid';
import { createIntervalTier, formatTextGrid } from '../../src/formats/praat/write-textgrid';
import { createFiles } from '../../src/runtime/files';
import { readTiers } from '../../src/speech/tiers';
import { audioFixtures } from '../support/audio';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { voiceWav } from '../support/voices';

const speech = (seconds: number) =>
  voiceWav({ f0Hz: (time) => 150 + 20 * Math.sin(5 * time), seconds, rateHz: 8000 });

function gridOf(endSeconds: number, startSeconds = 0): string {
  const domain = { startSeconds, endSeconds };
  const word = { startSeconds: startSeconds + 0.2, endSeconds: startSeconds + 0.6, label: 'word' };
  return formatTextGrid({ ...domain, tiers: [createIntervalTier('words', domain, [word])] });
}

const extractIn = (folder: string, settings = {}) =>
  extract({ folder, out: join(folder, 'data.csv'), settings } as any, jobContext());

async function wordStart(name: string, sound: Uint8Array, grid: string): Promise<number> {
  const folder = folderWith({ [name]: sound, 'a.TextGrid': grid });
  const source = { audio: join(folder, name), textGrid: join(folder, 'a.TextGrid') };
  return spokenIntervals((await readTiers(createFiles(), source)).tiers[0] as any)[0].startSeconds;
}

it.each([0.7, 1.3])('gives no words for a sound of %d s with a TextGrid of 1 s', async (seconds) => {
  const folder = folderWith({
    ...{ 'a.wav': speech(seconds), 'a.TextGrid': gridOf(1) },
    ...{ 'b.wav': speech(1), 'b.TextGrid': gridOf(0.975) },
  });
  const { rowCount, skipped } = await extractIn(folder, { unit: 'word' });
  expect(rowCount).toBe(1);
  expect(skipped).toMatchObject([
    { reason: expect.stringContaining(`lasts 1.00 s and a.wav ${seconds}0 s`) },
  ]);
});

it("moves times from Praat's clock for an MP3 to ours, and leaves ours alone", async () => {
  const mp3 = audioFixtures['sweep.mp3'];
  // Praat 6.3 reads 96719 samples from this file, each 1056 later than in the source.
  expect(await wordStart('a.mp3', mp3, gridOf(96719 / 16000))).toBeCloseTo(0.2 - 1056 / 16000, 6);
  expect(await wordStart('a.mp3', mp3, gridOf(6))).toBe(0.2);
});

it('moves the times of a part that was cut out with its times kept', async () => {
  expect(await wordStart('a.wav', speech(1), gridOf(13, 12))).toBeCloseTo(0.2, 6);
});

it('has `check` name a TextGrid that does not fit, and rows past the end', async () => {
  const table = 'file,start,end\na.wav,0.2,0.6\nb.wav,0.5,1.01\nb.wav,0.9,1.4\nb.wav,2,3\n';
  const folder = folderWith({
    'a.wav': speech(1.3),
    'a.TextGrid': gridOf(1),
    'b.wav': speech(1),
    'data.csv': table,
  });
  const { problems } = await checkCorpus(
    { corpus: { path: join(folder, 'data.csv') }, audio: true },
    jobContext(),
  );
  expect(problems.map(({ line, kind }) => `${line} ${kind}`)).toEqual([
    '2 textgrid',
    '4 past-the-end',
    '5 past-the-end',
  ]);
});

it('makes one contour of a long recording only when enough points are asked for', async () => {
  const folder = folderWith({ 'talk.wav': speech(40) });
  expect((await extractIn(folder)).skipped[0].reason).toContain(
    'lasts 40 s, which is too long for one contour',
  );
  expect((await extractIn(folder, { points: 40 })).rowCount).toBe(1);
  expect(readFileSync(join(folder, 'data.csv'), 'utf8')).toMatch(/f0_creak.*\n.*,none,/);
});
