import { max, median, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import type { Sound } from '../../src/formats/audio/sound';
import { createRandom } from '../../src/numeric/random';
import { sliceTrack } from '../../src/signal/pitch/track';
import { trackPitch } from '../../src/signal/pitch/tracker';
import { voiceOf } from '../../src/signal/pitch/voice';
import { sampleContour } from '../../src/signal/sampling/sample';
import { amplified, buzz, inSequence, noise, padded, soundOf, withBeep, withWave } from '../support/degrade';
import { synthesiseVoice } from '../support/voices';

const rateHz = 16000;
const contourOf = (sound: Sound) => sampleContour(trackPitch(sound), {}, { sample: 'whole', points: 30 });
const semitonesApart = (a: Sound, b: Sound) => {
  const [first, second] = [a, b].map((sound) => contourOf(sound).f0Hz);
  return first.map((hertz, point) => Math.abs(12 * Math.log2(hertz / second[point])));
};

/** Three syllables that swell and fade, each with its own vowel. */
function sentence(f0Hz: (seconds: number) => number): Sound {
  const vowels = [
    [280, 2250, 2900],
    [720, 1100, 2500],
    [310, 870, 2250],
  ];
  return inSequence(
    ...vowels.map((formantsHz, index) => {
      const { samples } = synthesiseVoice({
        f0Hz: (time) => f0Hz(time + 0.4 * index),
        seconds: 0.35,
        formantsHz,
      });
      const swelling = samples.map(
        (sample, at) => sample * (0.3 + Math.sin((Math.PI * at) / samples.length)),
      );
      return padded({ rateHz, samples: swelling }, 0, 0.05);
    }),
  );
}

const fall = sentence((seconds) => 220 - 50 * seconds);

describe('hum', () => {
  it.each([
    [60, range(1, 9)],
    [50.2, range(1, 21)],
    [60, [2, 4, 6]],
    [87, range(1, 6)],
  ])('at %d Hz is neither the reference nor a part of the contour', (hertz, harmonics) => {
    const humming = withWave(padded(fall, 2, 3), buzz(hertz, harmonics), -25, fall);
    expect(max(semitonesApart(humming, fall))).toBeLessThan(0.5);
    expect(voiceOf([trackPitch(humming)]).referenceHz).toBeGreaterThan(160);
  });

  it('is no voice when nobody speaks', () => {
    expect(trackPitch(soundOf(buzz(50, range(1, 9)), 2, rateHz)).f0Hz.some(Boolean)).toBe(false);
  });
});

describe('a beep', () => {
  it.each([
    ['440 Hz', buzz(440, [1]), {}],
    ['short and loud', buzz(1000, [1]), { seconds: 0.06, levelDb: 10 }],
    ['as low as a voice', buzz(200, [1]), {}],
    ['square, and touching the speech', buzz(500, [1, 3, 5, 7]), { gapSeconds: 0 }],
    ['square, and as low as a voice', buzz(220, [1, 3, 5, 7]), {}],
    ['a low sawtooth', buzz(300, [1, 2, 3, 4]), {}],
    ['longer than the speech', buzz(440, [1]), { seconds: 3 }],
    ['a chime', (time: number) => Math.exp(-8 * time) * buzz(880, [1])(time), {}],
  ])('that is %s is left out', (_, wave, options) => {
    expect(max(semitonesApart(withBeep(fall, wave, options), fall))).toBeLessThan(2);
  });

  it('is no answer to a trial, but a tone that fills the recording is measured', () => {
    const tone = soundOf(buzz(440, [1]), 0.5, rateHz);
    expect(() => contourOf(padded(tone, 0.1, 2))).toThrow('Nothing in it is voiced');
    expect(median(contourOf(tone).f0Hz)).toBeCloseTo(440, -1);
  });
});

it.each([100, 120, 200])('keeps speech that is monotonised at %i Hz, also in hum', (hertz) => {
  const speech = sentence(() => hertz);
  const paused = padded(speech, 1, 1);
  for (const sound of [
    speech,
    paused,
    withWave(paused, buzz(hertz === 120 ? 60 : 50, range(1, 9)), -25, speech),
  ]) {
    const { f0Hz, durationsSeconds } = contourOf(sound);
    expect(max(f0Hz, (found) => Math.abs(12 * Math.log2(found / hertz)))).toBeLessThan(2);
    expect(durationsSeconds[0]).toBeCloseTo(1.15, 1);
  }
});

describe('creak', () => {
  /** Single pulses, 12 to 30 ms apart, that ring in the vocal tract. */
  function creak(seconds: number): Sound {
    const { uniform } = createRandom(3);
    const times = [0];
    while (times.at(-1) < seconds - 0.03) times.push(times.at(-1) + 0.012 + 0.018 * uniform());
    return soundOf(
      (time) => {
        const since = time - times.findLast((pulse) => pulse <= time);
        return 0.15 * Math.exp(-400 * since) * (buzz(700, [1])(since) + buzz(1300, [1])(since) / 2);
      },
      seconds,
      rateHz,
    );
  }
  const peak = synthesiseVoice({ f0Hz: (seconds) => 220 + 100 * seconds, seconds: 0.4 });
  const endOf = (sound: Sound) => contourOf(padded(sound, 0, 0.2)).timesSeconds.at(-1);

  it('is marked where it is, and not in a voice or in noise', () => {
    const track = trackPitch(inSequence(peak, creak(0.4), amplified(soundOf(noise(1), 0.4, rateHz), 0.05)));
    const marks = (startSeconds: number, endSeconds: number) => [
      ...new Set(sliceTrack(track, { startSeconds, endSeconds }).creak),
    ];
    expect([marks(0, 0.35), marks(0.45, 0.72), marks(0.85, 1.2)]).toEqual([[0], [1], [0]]);
  });

  it('is no pause, so the faint rise after it stays', () => {
    const rise = amplified(synthesiseVoice({ f0Hz: (seconds) => 200 + 600 * seconds, seconds: 0.15 }), 0.15);
    expect(contourOf(inSequence(peak, creak(0.45), rise)).f0Hz.at(-1)).toBeGreaterThan(270);
  });

  it('in the last word ends the contour low', () => {
    const sound = inSequence(padded(peak, 0, 0.1), creak(0.25));
    expect(endOf(sound)).toBeGreaterThan(0.7);
    expect(contourOf(sound).f0Hz.at(-1)).toBeLessThan(180);
  });

  it('that only closes a vowel, as a glottal stop does, leaves its rise as it is', () => {
    expect(endOf(inSequence(peak, creak(0.07)))).toBeLessThan(0.42);
  });
});
