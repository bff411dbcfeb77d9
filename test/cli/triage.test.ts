import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { babble, quiet, recordingOf } from '../support/speech';

it('writes a corpus that passes the check, and says that a rule scored it', () => {
  const cwd = folderWith({ 'sound/a.wav': recordingOf(babble(3), quiet(2), babble(3, { excited: true })) });
  const { status, stdout } = tunemap(['triage', 'sound', '--out', 'data.csv'], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/2 segments[^]*by a rule/)]);
  expect(readFileSync(join(cwd, 'data.csv'), 'utf8')).toMatch(/^file,start,end,snr,arousal,/);
  expect(JSON.parse(tunemap(['check', 'data.csv', '--json'], { cwd }).stdout)).toMatchObject({
    rows: 2,
    problems: [],
  });
});

it.each([[['--shard', '3/2']], [['--model', 'a.wav']], [[]]])(
  'exits with 2 on unusable input: %j',
  (options) => {
    const { status, stderr } = tunemap(['triage', '.', '--out', 'data.csv', ...options], {
      cwd: folderWith({ 'a.wav': 'text' }),
    });
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/I\/N|not a Tunemap model|No recording in \. can be read/),
    ]);
  },
);
