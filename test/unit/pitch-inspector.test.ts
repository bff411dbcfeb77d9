import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { maxIndex, median, minIndex } from 'd3-array';
import { describe, expect, it } from 'vitest';
import {
  findDoubtfulTracks,
  inspectRow,
  pictureSound,
  surveySpeaker,
  writeCorpusTracks,
} from '../../src/analyses/pitch/jobs';
import type { SurveyedRecording } from '../../src/analyses/pitch/row';
import {
  applyCorrections,
  formatCorrections,
  parseCorrections,
  withoutShifts,
} from '../../src/signal/pitch/corrections';
import { findDoubts } from '../../src/signal/pitch/doubts';
import { hum } from '../../src/signal/pitch/hum';
import { restate } from '../../src/signal/pitch/restate';
import { pitchAt, type PitchTrack } from '../../src/signal/pitch/track';
import { trackPitch } from '../../src/signal/pitch/tracker';
import { locatePoints } from '../../src/signal/sampling/locate';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { voiceWav } from '../support/voices';

/** Runs of [Hz, frames], at 10 ms. */
function trackOf(...runs: number[][]): PitchTrack {
  const f0Hz = Float32Array.from(runs.flatMap(([hertz, frames]) => Array(frames).fill(hertz)));
  return { startSeconds: 0, stepSeconds: 0.01, f0Hz, voicing: f0Hz.map((hertz) => Number(hertz > 0)) };
}

describe('corrections', () => {
  it('apply in order, to the frames in their stretches, and leave the track alone', () => {
    const track = trackOf([100, 5]);
    const corrected = applyCorrections(
      track,
      withoutShifts(restate(track, parseCorrections('double 0-0.02; halve 0.02-0.03; unvoice 0.04-9'))),
    );
    expect(Array.from(corrected.f0Hz)).toEqual([200, 200, 100, 50, NaN]);
    expect(corrected.voicing[4]).toBe(0);
    expect(track).toEqual(trackOf([100, 5]));
  });

  it('are read as people retype them', () => {
    expect(formatCorrections(parseCorrections(' Halve 0,41 – 0,62 ;unvoice -1-2;'))).toBe(
      'halve 0.41-0.62; unvoice -1-2',
    );
  });

  it.each(['triple 1-2', 'halve 2-1', 'halve 1'])('refuse "%s"', (cell) => {
    expect(() => parseCorrections(cell)).toThrow(cell);
  });
});

describe('doubts', () => {
  const voice = { floorHz: 140, referenceHz: 200, ceilingHz: 350 };
  const kinds = (track: PitchTrack) => findDoubts(track, voice).map(({ kind }) => kind);

  it('mark the shorter side of a jump', () => {
    const [doubt, ...others] = findDoubts(trackOf([200, 30], [400, 10], [200, 30]), voice);
    expect([doubt.kind, others]).toEqual(['jump', []]);
    expect([doubt.startSeconds, doubt.endSeconds]).toEqual([expect.closeTo(0.295), expect.closeTo(0.395)]);
  });

  it('call a low stretch creak, and few voiced frames sparse', () => {
    expect(kinds(trackOf([200, 10], [100, 30]))).toEqual(['creak']);
    expect(kinds(trackOf([200, 5], [NaN, 60], [200, 5]))).toEqual(['sparse']);
    expect(kinds(trackOf([NaN, 60]))).toEqual(['sparse']);
  });

  it('pass a steep glide, and a reset after a pause', () => {
    expect(kinds(trackOf([200, 20], [260, 1], [330, 1], [400, 20], [NaN, 15], [190, 20]))).toEqual([]);
  });
});

it('hums a tune that tracks as that tune, with its pauses', () => {
  const track = trackPitch(
    hum((seconds) => (seconds < 5.5 ? 200 * (seconds - 4) : NaN), { startSeconds: 5, endSeconds: 6 }),
  );
  expect([0.25, 0.75].map((seconds) => pitchAt(track, seconds))).toEqual([expect.closeTo(250, 0), NaN]);
});

it("takes another program's points for nuclei only if their number fits", () => {
  const track = trackOf([NaN, 10], [200, 81], [NaN, 10]);
  const nuclei = [{ startSeconds: 0.2, endSeconds: 0.3 }];
  const rounded = (count: number) =>
    locatePoints(track, { nuclei }, count).map((seconds) => seconds.toFixed(2));
  expect(rounded(5)).toEqual(['0.21', '0.23', '0.25', '0.27', '0.29']);
  expect(rounded(3)).toEqual(['0.10', '0.50', '0.90']);
});

describe('a corpus', () => {
  const corpusOf = (table: string, more = {}) => {
    const folder = folderWith({
      'data.csv': table,
      'even.wav': voiceWav({ f0Hz: 200, seconds: 2 }),
      'creaky.wav': voiceWav({ f0Hz: (seconds) => (seconds < 0.8 ? 200 : 100) }),
      ...more,
    });
    return { folder, corpus: { path: join(folder, 'data.csv') } };
  };
  const extracted = { 'tunemap.json': '{ "corpora": { "data.csv": { "extract": {} } } }' };

  it('has its doubtful rows listed until they are corrected', async () => {
    const rows = 'file,f0,f0_edits\neven,"[0, 0]",\ncreaky,"[0, -240]",\nlost,"[0, 0]",\n';
    const found = await findDoubtfulTracks(corpusOf(rows, extracted), jobContext());
    expect(found).toMatchObject({
      rows: [{ row: 1, reason: 'Creak or halving.' }],
      untracked: [expect.stringContaining('lost')],
    });
    const corrected = rows.replace('-240]",', '-240]",double 0.8-1');
    expect((await findDoubtfulTracks(corpusOf(corrected, extracted), jobContext())).rows).toEqual([]);
  });

  it('from another program has jumps in its stored contours listed, with or without a recording', async () => {
    const { rows } = await findDoubtfulTracks(
      corpusOf('file,f0\neven,"[200, 210]"\nlost,"[200, 0, 100]"\n'),
      jobContext(),
    );
    expect(rows).toMatchObject([{ row: 1, reason: expect.stringContaining('12 semitones') }]);
  });

  it("shows a row's stretch with some context, despite a broken TextGrid", async () => {
    const { corpus } = corpusOf('file\neven\ncreaky\n', { 'even.TextGrid': 'nonsense' });
    const surveys = await surveySpeaker({ corpus, row: 0 }, jobContext());
    expect([...surveys.keys()]).toEqual([0]);
    const recording = surveys.get(0) as SurveyedRecording;
    const shown = await inspectRow(
      { recording, stretch: { startSeconds: 1, endSeconds: 1.9 } },
      jobContext(),
    );
    expect(shown).toMatchObject({
      extent: { startSeconds: 0.8, endSeconds: 2 },
      textGridProblem: expect.stringContaining('even.TextGrid'),
    });
    expect([shown.track.startSeconds, median(shown.track.f0Hz)]).toEqual([
      expect.closeTo(0.8),
      expect.closeTo(200, 0),
    ]);
    await expect(
      inspectRow({ recording, stretch: { startSeconds: 5, endSeconds: 6 } }, jobContext()),
    ).rejects.toThrow('holds nothing');
  });

  it('has a table written for each recording', async () => {
    const { corpus, folder } = corpusOf('file,start,end\neven,0,1\neven,1,2\nlost,0,1\n');
    const outFolder = join(folder, 'out');
    expect(await writeCorpusTracks({ corpus, outFolder }, jobContext())).toMatchObject({
      written: 1,
      reasons: [expect.any(String)],
    });
    expect(readdirSync(outFolder)).toEqual(['even.csv']);
  });
});

it('pictures a sound at the right times and frequencies', async () => {
  const folder = folderWith({
    'a.wav': voiceWav({ f0Hz: (seconds) => (seconds > 0.6 && seconds < 0.7 ? 200 : 0) }),
  });
  const rowsHz = Float32Array.of(500, 400, 300);
  const stretch = { startSeconds: 0.55, endSeconds: 0.95 };
  const { crests, shades } = await pictureSound(
    { path: join(folder, 'a.wav'), stretch, columns: 10, rowsHz, band: 'narrow' },
    jobContext(),
  );
  expect([1, 2, 3]).toContain(maxIndex(crests));
  expect(crests[8]).toBeLessThan(0.01);
  expect(minIndex(shades)).toBe(12);
});
