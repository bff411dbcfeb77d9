import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { extract } from '../../src/analyses/extract/extract';
import { cutClip } from '../../src/analyses/open/clip';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { readSound } from '../../src/formats/audio/read';
import { formatWav } from '../../src/formats/audio/write';
import { createFiles } from '../../src/runtime/files';
import { compareChannels } from '../../src/signal/channels/compare';
import { trackPitch } from '../../src/signal/pitch/tracker';
import { jobContext } from '../support/context';
import { amplified, buzz, channelsWav, mixed, noise, padded, withWave } from '../support/degrade';
import { folderWith } from '../support/folders';

const sample = (name: string) =>
  readSound(createFiles(), join(import.meta.dirname, `../../sample/audio/${name}.ogg`));
const [ann, bob] = [await sample('f1_01'), await sample('m1_02')];
const silence = amplified(ann, 0);
/** She speaks first and he second, and each microphone hears the other 14 dB down. */
const [first, second] = [padded(ann, 0, 2.5), padded(bob, 2, 0.5)];
const dialogue = [mixed(first, amplified(second, 0.2)), mixed(second, amplified(first, 0.2))];

async function extracted(folder: string, settings = {}) {
  const out = join(folder, 'data.csv');
  await extract({ folder, out, settings } as any, jobContext());
  return parseCorpus(readFileSync(out), out);
}

const referencesOf = (corpus) => corpus.texts('f0_ref').map((cell: string) => Math.round(Number(cell) / 5));
const clean = await extracted(folderWith({ 'ann.wav': formatWav(ann), 'bob.wav': formatWav(bob) }), {
  speaker: 'each',
});

describe('one voice', () => {
  it.each([
    ['opposite polarity', [ann, amplified(ann, -1)], 1],
    ['a silent first channel', [silence, ann], 2],
    ['only hum on the first', [withWave(silence, buzz(50, [1, 2, 3]), -10, ann), ann], 2],
    ['noise on the first', [withWave(ann, noise(1), -5), amplified(ann, 0.3)], 2],
    [
      'a farther microphone',
      [ann, padded(amplified(ann, 0.4), 0.011, 0)].map((sound) => ({
        ...sound,
        samples: sound.samples.subarray(0, ann.samples.length),
      })),
      1,
    ],
  ])('with %s is read from the better channel', (_, channels, best) => {
    expect(compareChannels(channels)).toMatchObject({ best, speakers: [] });
  });

  it('gives one row, with no channel, and is heard in the player', async () => {
    const folder = folderWith({ 'ann.wav': channelsWav(ann, amplified(ann, -1)) });
    const corpus = await extracted(folder);
    expect([corpus.hasChannels, corpus.texts('f0')]).toEqual([false, [clean.texts('f0')[0]]]);
    const { samples } = await cutClip({ corpusPath: corpus.path, file: 'ann.wav' }, jobContext());
    expect(samples[8000]).toBeCloseTo(ann.samples[8000], 4);
  });
});

describe('a speaker on each channel', () => {
  it.each([
    ['at once', [ann, bob]],
    ['in turns, with crosstalk', dialogue],
  ])('who speak %s get a row each, unasked', async (_, channels) => {
    const corpus = await extracted(folderWith({ 'pair.wav': channelsWav(...channels) }));
    expect(corpus.texts('channel')).toEqual(['1', '2']);
    expect(corpus.texts('speaker')).toEqual(['pair channel 1', 'pair channel 2']);
    expect(referencesOf(corpus)).toEqual(referencesOf(clean));
    corpus
      .texts('dur')
      .forEach((cell, row) =>
        expect(JSON.parse(cell)[0]).toBeCloseTo(JSON.parse(clean.texts('dur')[row])[0], 1),
      );
  });

  it('keeps labels and typed names with their channel, and plays that channel', async () => {
    const folder = folderWith({ 'pair.wav': channelsWav(ann, bob) });
    const { path } = await extracted(folder, { speaker: 'channels' });
    const typed = readFileSync(path, 'utf8').replace(',pair channel 2', 'Fall,Bob');
    writeFileSync(path, typed);
    await extracted(folder);
    expect(readFileSync(path, 'utf8')).toBe(typed);
    const clip = await cutClip({ corpusPath: path, file: 'pair.wav', channel: 2 }, jobContext());
    expect(median(trackPitch(clip).f0Hz)).toBeCloseTo(median(trackPitch(bob).f0Hz), 0);
  });

  it('gives a listed stretch to the channel that speaks in it', async () => {
    const list = 'file,start,end,label\npair.wav,0,1.9,A\npair.wav,2,3.6,B\n';
    const corpus = await extracted(folderWith({ 'pair.wav': channelsWav(...dialogue), 'data.csv': list }));
    expect([corpus.texts('channel'), corpus.labels()]).toEqual([
      ['1', '2'],
      ['A', 'B'],
    ]);
    expect(referencesOf(corpus)).toEqual(referencesOf(clean));
  });
});
