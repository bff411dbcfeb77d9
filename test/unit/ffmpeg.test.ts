import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3-array';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { listRecordings } from '../../src/corpus/recordings/list';
import { readSound } from '../../src/formats/audio/read';
import { createFiles } from '../../src/runtime/files';
import { trackPitch } from '../../src/signal/pitch/tracker';
import { folderWith } from '../support/folders';
import { voiceWav } from '../support/voices';

const files = createFiles();
const picture = ['-f', 'lavfi', '-i', 'color=size=16x16:duration=1', '-c:v', 'mpeg4'];

function converted(name: string, options: string[] = [], f0Hz = 150): string {
  const folder = folderWith({ 'source.wav': voiceWav({ f0Hz: (time) => (time > 0.4 ? f0Hz : 0) }) });
  execFileSync('ffmpeg', ['-v', 'error', '-i', 'source.wav', ...options, `file:${name}`], { cwd: folder });
  return join(folder, name);
}

beforeEach(() => void vi.stubEnv('TUNEMAP_CACHE', folderWith()));
afterEach(() => void vi.unstubAllEnvs());

it.each([
  ['a.m4a', []],
  ['-a b.MP4', picture],
  ['a.mov', picture],
  ['a.webm', ['-live', '1']],
  ['a.au', []],
  ['a.w64', []],
  ['adpcm.wav', ['-c:a', 'adpcm_ima_wav']],
  ['misnamed.mp3', ['-c:a', 'aac', '-f', 'mp4']],
])('lists %s, and reads its voice at the right time', async (name, options) => {
  const path = converted(name, options);
  expect((await listRecordings(files, join(path, '..'))).map(({ file }) => file)).toContain(name);
  const { f0Hz, stepSeconds } = trackPitch(await readSound(files, path));
  expect(median(f0Hz)).toBeCloseTo(150, 0);
  expect(Math.abs(f0Hz.findIndex(Boolean) * stepSeconds - 0.41)).toBeLessThan(0.015);
});

it('reads AMR', async () => {
  // Fifty frames of 20 ms at the lowest rate.
  const frames = Buffer.from('#!AMR\n' + '\x04'.padEnd(13, '\0').repeat(50));
  const { samples, rateHz } = await readSound(files, join(folderWith({ 'a.amr': frames }), 'a.amr'));
  expect(samples.length / rateHz).toBe(1);
});

it('reads the new sound when a file is replaced', async () => {
  const path = converted('a.au');
  await readSound(files, path);
  copyFileSync(converted('a.au', [], 220), path);
  expect(median(trackPitch(await readSound(files, path)).f0Hz)).toBeCloseTo(220, 0);
});

it('says how to install ffmpeg if it is missing', async () => {
  const path = converted('a.m4a');
  vi.stubEnv('PATH', folderWith());
  await expect(readSound(files, path)).rejects.toThrow(/a\.m4a.*needs.*ffmpeg\. Install it with "/);
});

it('names a video without sound, and a file that is cut off', async () => {
  await expect(readSound(files, converted('a.mp4', [...picture, '-an']))).rejects.toThrow('no sound track');
  const path = converted('a.m4a');
  writeFileSync(path, readFileSync(path).subarray(0, 2000));
  await expect(readSound(files, path)).rejects.toThrow('it is damaged or is not sound');
});

it('does not follow a playlist to another file', async () => {
  const path = join(converted('other.au'), '../list.m4a');
  writeFileSync(path, 'ffconcat version 1.0\nfile other.au\n');
  await expect(readSound(files, path)).rejects.toThrow('is not sound');
});
