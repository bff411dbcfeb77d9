import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { voiceWav } from '../support/voices';

const pitchTier = (points: number[][]) =>
  `File type = "ooTextFile"\nObject class = "PitchTier"\n\n0\n1\n${points.length}\n${points.flat().join('\n')}\n`;

const linesOf = (folder: string, name: string) =>
  readFileSync(join(folder, 'out', name), 'utf8')
    .trim()
    .split('\n');

function f0At(folder: string, name: string, seconds: number): number {
  return Number(
    linesOf(folder, name)
      .find((line) => line.startsWith(`${seconds},`))
      .split(',')[1],
  );
}

describe('tunemap pitch', () => {
  it('writes time and f0, 0 where unvoiced, and no rows for a file too short to track', () => {
    const cwd = folderWith({
      'a.b.wav': voiceWav({ f0Hz: (seconds) => (seconds < 0.5 ? 180 : 0) }),
      'click.wav': voiceWav({ f0Hz: 180, seconds: 0.01 }),
    });
    expect(tunemap(['pitch', 'a.b.wav', 'click.wav', '--out', 'out'], { cwd }).status).toBe(0);
    expect(linesOf(cwd, 'a.b.csv')).toHaveLength(201);
    expect(f0At(cwd, 'a.b.csv', 0.25)).toBeCloseTo(180, 0);
    expect(f0At(cwd, 'a.b.csv', 0.75)).toBe(0);
    expect(linesOf(cwd, 'click.csv')).toEqual(['time,f0']);
  });

  it('gives the same tables on any number of threads, cached or not, with or without a bad file', () => {
    const cwd = folderWith({
      's1.wav': voiceWav({ f0Hz: 120 }),
      's2.wav': voiceWav({ f0Hz: (seconds) => 150 + 90 * seconds }),
    });
    const args = ['pitch', '.', '--out', 'out', '--speaker', '^(s)', '--voicing'];
    tunemap(args, { cwd, env: { TUNEMAP_THREADS: '1' } });
    const first = linesOf(cwd, 's2.csv');
    expect(first[0]).toBe('time,f0,voicing');

    writeFileSync(join(cwd, 's3.wav'), 'not audio');
    const { status, stderr } = tunemap(args, { cwd, env: { TUNEMAP_THREADS: '3' } });
    expect([status, stderr]).toEqual([1, expect.stringContaining('s3.wav')]);
    expect(linesOf(cwd, 's2.csv')).toEqual(first);
    expect(readdirSync(join(cwd, 'out'))).toEqual(['s1.csv', 's2.csv']);
  });

  it('tracks a recording again once it has changed', () => {
    const cwd = folderWith();
    for (const f0Hz of [120, 200]) {
      writeFileSync(join(cwd, 'a.wav'), voiceWav({ f0Hz }));
      tunemap(['pitch', 'a.wav', '--out', 'out'], { cwd });
      expect(f0At(cwd, 'a.csv', 0.5)).toBeCloseTo(f0Hz, 0);
    }
  });

  it('uses a PitchTier beside the recording, with gaps only if it is dense', () => {
    const cwd = folderWith({
      'dense.wav': voiceWav({ f0Hz: 120 }),
      'dense.PitchTier': pitchTier([0.1, 0.11, 0.12, 0.3, 0.31].map((seconds) => [seconds, 333])),
      'stylised.PitchTier': pitchTier([
        [0.1, 100],
        [0.5, 200],
      ]),
    });
    expect(tunemap(['pitch', 'dense.wav', 'stylised.PitchTier', '--out', 'out'], { cwd }).stdout).toContain(
      '2 from Pitch',
    );
    expect([0.115, 0.2, 0.31].map((seconds) => f0At(cwd, 'dense.csv', seconds))).toEqual([333, 0, 333]);
    expect(f0At(cwd, 'stylised.csv', 0.3)).toBe(150);
  });

  it('overwrites neither a corpus nor another track of the same run', () => {
    const wav = voiceWav({ f0Hz: 120 });
    const cwd = folderWith({ 'data.wav': wav, 'more/data.wav': wav, 'data.csv': 'file,label\n' });
    expect(tunemap(['pitch', 'data.wav', '--out', '.'], { cwd }).status).toBe(2);
    expect(readFileSync(join(cwd, 'data.csv'), 'utf8')).toBe('file,label\n');
    expect(tunemap(['pitch', '.', '--out', 'out'], { cwd }).stderr).toContain('both be written');
    expect(existsSync(join(cwd, 'out'))).toBe(false);
  });
});

it('passes over a TextGrid without a recording, and replaces only its own tracks', () => {
  const cwd = folderWith({
    'in/a.wav': voiceWav({ f0Hz: 120 }),
    'in/old.TextGrid': '',
    'noted/a.csv': 'time,f0,note\n',
    'reference/a.csv': 'time,f0\n0,0\n0.015,120\n',
  });
  const runInto = (out: string) => tunemap(['pitch', 'in', '--out', out], { cwd }).status;
  expect(['tracks', 'tracks', 'noted', 'reference'].map(runInto)).toEqual([0, 0, 2, 2]);
});
