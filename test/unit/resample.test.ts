import { expect, it } from 'vitest';
import { resample, resampleBlocks } from '../../src/signal/resample';

const tone = (hz: number, rateHz: number) => ({
  rateHz,
  samples: Float32Array.from({ length: 2 * rateHz }, (_, index) =>
    Math.sin((2 * Math.PI * hz * index) / rateHz),
  ),
});
const largest = (values: Float32Array) =>
  values.subarray(200, -200).reduce((most, value) => Math.max(most, Math.abs(value)), 0);

it.each([
  [48000, 16000],
  [44100, 16000],
  [20000, 8000],
  [8000, 16000],
  [22254, 16000],
])('keeps a tone in place from %d to %d Hz', (fromHz, toHz) => {
  const { samples } = resample(tone(3000, fromHz), toHz);
  const expected = tone(3000, toHz).samples;
  expect(samples).toHaveLength(expected.length);
  expect(largest(samples.map((sample, index) => sample - expected[index]))).toBeLessThan(0.002);
});

it('removes what the new rate cannot hold', () => {
  expect(largest(resample(tone(8500, 44100), 16000).samples)).toBeLessThan(0.001);
});

it('gives the same samples in blocks of any length', async () => {
  const sound = tone(440, 44100);
  async function* pieces() {
    for (let first = 0, length = 1; first < sound.samples.length; first += length, length *= 3) {
      yield sound.samples.subarray(first, first + length);
    }
  }
  expect(await resampleBlocks(pieces(), 44100, 16000)).toEqual(resample(sound, 16000));
});
