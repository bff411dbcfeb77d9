import { expect, it } from 'vitest';
import { defaultExtraction } from '../../src/corpus/settings/extraction';
import { voicedStretch } from '../../src/signal/sampling/voiced-stretch';
import { sampleContour } from '../../src/signal/sampling/sample';

type Part = [seconds: number, hertz: number, levelDb?: number];

function sample(...parts: Part[]) {
  const frames = parts.flatMap((part) => Array<Part>(Math.round(part[0] / 0.005)).fill(part));
  const f0Hz = Float32Array.from(frames, ([, hertz]) => hertz || NaN);
  const levelDb = Float32Array.from(frames, ([, , level = 0]) => level);
  return sampleContour(
    { startSeconds: 0, stepSeconds: 0.005, f0Hz, levelDb, voicing: f0Hz },
    {},
    defaultExtraction,
  );
}

const speech: Part = [0.6, 200];
const lastHz = (...after: Part[]) => Math.round(sample(speech, ...after).f0Hz[29]);

it('leaves out clicks, breaths and distant voices around the speech', () => {
  expect(lastHz([0.05, 0], [0.015, 400])).toBe(200);
  expect(lastHz([0.05, 0], [0.2, 400, -35])).toBe(200);
  expect(lastHz([0.6, 0], [0.3, 400, -16])).toBe(200);
  expect(sample([0.06, 400], [0.6, 0], speech).timesSeconds[0]).toBeCloseTo(0.66);
});

it('ends where the voice has died away, however quiet a long sentence has become', () => {
  expect(lastHz([0.1, 150, -25])).toBe(200);
  expect(lastHz([1.2, 180, -12], [0.1, 150, -25])).toBe(150);
});

it('keeps a weak last syllable, and speech after a pause', () => {
  expect(lastHz([0.1, 0], [0.06, 300, -15])).toBe(300);
  expect(lastHz([0.5, 0], [0.3, 300, -5])).toBe(300);
});

it('keeps a drop of an octave, which may be creak', () => {
  expect(lastHz([0.2, 100, -8])).toBe(100);
});

it('bridges a gap on a straight line in semitones', () => {
  const { f0Hz } = sample([0.4, 100], [0.2, 0], [0.4, 400]);
  expect(Math.sqrt(f0Hz[14] * f0Hz[15])).toBeCloseTo(200, 0);
});

it('gives a reason where under half of the points are voiced', () => {
  expect(() => sample([0.2, 200], [2, 0], [0.2, 200])).toThrow(/Under half/);
});

it('keeps a final fall that grows steep, and leaves out a leap at the end', () => {
  const endOf = (tail: number[]) =>
    voicedStretch({ f0Hz: Float32Array.from([...Array(40).fill(320), ...tail]), stepSeconds: 0.005 } as any)
      .end;
  const fall = [304, 286, 270, 250, 228, 220, 206, 176, 164, 145, 132];
  expect([endOf(fall), endOf([270, 260, 265])]).toEqual([40 + fall.length, 40]);
});
