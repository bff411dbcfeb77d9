// What happens to recordings in the field. Levels are in dB against the mean power of the sound that is given.
import { deviation } from 'd3-array';
import { joinSamples, type Sound } from '../../src/formats/audio/sound';
import { formatWav } from '../../src/formats/audio/write';
import { createRandom } from '../../src/numeric/random';

export type Wave = (seconds: number) => number;

export function soundOf(wave: Wave, seconds: number, rateHz: number): Sound {
  const length = Math.round(seconds * rateHz);
  return { rateHz, samples: Float32Array.from({ length }, (_, at) => wave(at / rateHz)) };
}

export function inSequence(...sounds: Sound[]): Sound {
  return { rateHz: sounds[0].rateHz, samples: joinSamples(sounds.map(({ samples }) => samples)) };
}

export function padded(sound: Sound, beforeSeconds: number, afterSeconds: number): Sound {
  const silence = (seconds: number) => soundOf(() => 0, seconds, sound.rateHz);
  return inSequence(silence(beforeSeconds), sound, silence(afterSeconds));
}

export function amplified({ samples, rateHz }: Sound, gain: number): Sound {
  return { rateHz, samples: samples.map((sample) => gain * sample) };
}

export function mixed(sound: Sound, other: Sound): Sound {
  return { ...sound, samples: sound.samples.map((sample, at) => sample + (other.samples[at] ?? 0)) };
}

export function atLevel(sound: Sound, levelDb: number, reference: Sound): Sound {
  return amplified(sound, (10 ** (levelDb / 20) * deviation(reference.samples)) / deviation(sound.samples));
}

/** `speech` sets the level, where `sound` also holds pauses. */
export function withWave(sound: Sound, wave: Wave, levelDb: number, speech = sound): Sound {
  return mixed(
    sound,
    atLevel(soundOf(wave, sound.samples.length / sound.rateHz, sound.rateHz), levelDb, speech),
  );
}

export function noise(seed: number): Wave {
  return createRandom(seed).normal;
}

/** Each of the harmonics is weaker by the power `slope` of its number. */
export function buzz(hertz: number, harmonics: number[], slope = 1): Wave {
  return (seconds) =>
    harmonics.reduce(
      (sum, number) => sum + Math.sin(2 * Math.PI * number * hertz * seconds) / number ** slope,
      0,
    );
}

export function withBeep(
  sound: Sound,
  wave: Wave,
  { seconds = 0.3, gapSeconds = 0.2, levelDb = 0 } = {},
): Sound {
  const beep = atLevel(soundOf(wave, seconds, sound.rateHz), levelDb, sound);
  return inSequence(padded(beep, 0.05, gapSeconds), sound);
}

/** A WAV file with a channel for each sound. */
export function channelsWav(...channels: Sound[]): Buffer {
  const count = channels.length;
  const length = count * Math.max(...channels.map(({ samples }) => samples.length));
  const samples = Float32Array.from(
    { length },
    (_, at) => channels[at % count].samples[Math.floor(at / count)] ?? 0,
  );
  const bytes = Buffer.from(formatWav({ samples, rateHz: channels[0].rateHz }));
  bytes.writeUInt16LE(count, 22);
  bytes.writeUInt32LE(2 * count * channels[0].rateHz, 28);
  bytes.writeUInt16LE(2 * count, 32);
  return bytes;
}
