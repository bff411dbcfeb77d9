// The sample's recordings as they might have come from the field. Each must give the contour of the clean one.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { max, median, range } from 'd3-array';
import { expect, it } from 'vitest';
import { extract } from '../../src/analyses/extract/extract';
import { unitsPerSemitone } from '../../src/corpus/contours/pitch-scale';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { readSound } from '../../src/formats/audio/read';
import type { Sound } from '../../src/formats/audio/sound';
import { createRandom } from '../../src/numeric/random';
import { createFiles } from '../../src/runtime/files';
import { resample } from '../../src/signal/resample';
import { jobContext } from '../support/context';
import { amplified, buzz, channelsWav, noise, padded, withBeep, withWave } from '../support/degrade';
import { folderWith } from '../support/folders';

const audio = join(import.meta.dirname, '../../sample/audio');
const random = createRandom(1);
const between = (least: number, most: number) => least + (most - least) * random.uniform();
const oneOf = <Item>(...items: Item[]) => items[random.below(items.length)];

const names = random.shuffle(readdirSync(audio).filter((name) => name.endsWith('.ogg'))).slice(0, 18);
const sounds = await Promise.all(names.map((name) => readSound(createFiles(), join(audio, name))));

const paused = (sound: Sound) => padded(sound, between(0.5, 2), between(0.5, 2));
const mains = () => buzz(oneOf(50, 60) + between(-0.1, 0.1), range(1, oneOf(5, 9, 16)), oneOf(0.5, 1));

/** Each gives the channels of a recording. */
const degradations: Record<string, (sound: Sound) => Sound[]> = {
  hum: (sound) => [withWave(paused(sound), mains(), between(-35, -20), sound)],
  beeps: (sound) => [
    withBeep(sound, buzz(oneOf(440, 500, 880, 1000), oneOf([1], [1, 3, 5])), {
      seconds: between(0.1, 0.5),
      gapSeconds: between(0.1, 0.6),
      levelDb: between(-6, 6),
    }),
  ],
  noise: (sound) => [withWave(sound, noise(random.below(1000)), between(-35, -25))],
  gain: (sound) => [amplified(sound, oneOf(0.02, 0.1, 1.3))],
  silence: (sound) => [paused(sound)],
  resampling: (sound) => [resample(sound, oneOf(8000, 11025, 44100, 48000))],
  'channel layouts': (sound) =>
    random.shuffle([
      sound,
      oneOf(sound, amplified(sound, -1), amplified(sound, 0), withWave(sound, noise(1), -3)),
    ]),
};

/** References and contours, both in semitones above 1 Hz. */
async function contoursOf(degrade: (sound: Sound) => Sound[]) {
  const folder = folderWith(
    Object.fromEntries(
      names.map((name, at) => [name.replace('ogg', 'wav'), channelsWav(...degrade(sounds[at]))]),
    ),
  );
  const out = join(folder, 'data.csv');
  await extract({ folder, out, settings: { speaker: '^(..)' } } as any, jobContext());
  const corpus = parseCorpus(readFileSync(out), out);
  const references = corpus.texts('f0_ref').map((cell) => 12 * Math.log2(Number(cell)));
  const contours = corpus
    .texts('f0')
    .map((cell, row) =>
      (JSON.parse(cell) as number[]).map((value) => value / unitsPerSemitone + references[row]),
    );
  return { files: corpus.files, references, contours };
}

const clean = await contoursOf((sound) => [sound]);

it.each(Object.keys(degradations))('gives the clean contours in spite of %s', async (kind) => {
  const { files, references, contours } = await contoursOf(degradations[kind]);
  expect(files).toEqual(names.map((name) => name.replace('ogg', 'wav')).sort());
  contours.forEach((contour, row) => {
    const distances = contour.map((value, point) => Math.abs(value - clean.contours[row][point]));
    expect.soft(median(distances), files[row]).toBeLessThan(0.25);
    expect.soft(max(distances), files[row]).toBeLessThan(2);
    expect.soft(Math.abs(references[row] - clean.references[row]), files[row]).toBeLessThan(0.25);
  });
});
