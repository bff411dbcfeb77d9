import { describe, expect, it } from 'vitest';
import { headerAt } from '../../src/formats/audio/mp3-frames';
import { readSound, withRecording } from '../../src/formats/audio/read';
import type { Sound } from '../../src/formats/audio/sound';
import { formatWav } from '../../src/formats/audio/write';
import { audioFixtures, filesHolding, sweepAt } from '../support/audio';

const compressed = ['sweep.flac', 'sweep.mp3', 'sweep.ogg', 'sweep.opus'];
const read = (bytes: Uint8Array, stretch?: any, name = 'a.wav') =>
  readSound(filesHolding(bytes), name, stretch);
const wavOf = (samples: ArrayLike<number>) =>
  Buffer.from(formatWav({ samples: Float32Array.from(samples), rateHz: 8000 }));

function errorFromSweep({ samples, rateHz }: Sound, startSeconds = 0): number {
  const squares = samples.reduce(
    (sum, sample, index) => sum + (sample - sweepAt(startSeconds + index / rateHz)) ** 2,
    0,
  );
  return Math.sqrt(squares / samples.length);
}

describe('reading', () => {
  it.each(Object.keys(audioFixtures))(
    'gives the samples of %s at their own times, whatever its extension',
    async (name) => {
      const sound = await read(audioFixtures[name]);
      expect(sound.samples.length / sound.rateHz).toBe(
        compressed.includes(name) ? 6 : name.includes('stereo') ? 0.6 : 0.1,
      );
      expect(errorFromSweep(sound)).toBeLessThan(/mp3|ogg|opus|law|-8/.test(name) ? 0.01 : 3e-5);
      expect(errorFromSweep(sound, 0.0005)).toBeGreaterThan(0.05);
    },
  );

  it.each(compressed)('gives the same samples for a stretch of %s as for the whole', async (name) => {
    const { samples, rateHz } = await read(audioFixtures[name]);
    for (const [startSeconds, endSeconds] of [
      [0.001, 0.5],
      [3.21, 3.9],
      [5.5, 99],
    ]) {
      const part = await read(audioFixtures[name], { startSeconds, endSeconds });
      const expected = samples.subarray(Math.round(startSeconds * rateHz), Math.round(endSeconds * rateHz));
      expect(part.samples.length).toBe(expected.length);
      expect(part.samples.every((sample, index) => Math.abs(sample - expected[index]) < 1e-4)).toBe(true);
    }
  });

  it('reads only the stretch of a long WAV, and streams the rest in small blocks', async () => {
    const files = filesHolding(wavOf(new Float32Array(2e6)));
    await readSound(files, 'a.wav', { startSeconds: 200, endSeconds: 201 });
    expect(files.bytesRead).toBeLessThan(17000);
    await withRecording(files, 'a.wav', async (recording) => {
      for await (const block of recording.blocks()) expect(block.length).toBeLessThan(2e5);
    });
  });

  it.each(compressed)('gives what a cut-off %s holds', async (name) => {
    const sound = await read(audioFixtures[name].subarray(0, Math.floor(0.8 * audioFixtures[name].length)));
    expect(sound.samples.length / sound.rateHz).toBeGreaterThan(1);
    expect(sound.samples.length / sound.rateHz).toBeLessThan(6);
    expect(errorFromSweep(sound)).toBeLessThan(0.01);
  });

  it.each(['sweep.flac', 'sweep.opus'])(
    'says where %s is damaged, and still reads what lies after',
    async (name) => {
      const bytes = Buffer.from(audioFixtures[name]);
      bytes[Math.floor(0.4 * bytes.length)] ^= 0x55;
      await expect(read(bytes)).rejects.toThrow(/a\.wav: it is damaged at [12]\.\d+ s/);
      expect(errorFromSweep(await read(bytes, { startSeconds: 5, endSeconds: 6 }), 5)).toBeLessThan(0.01);
    },
  );

  it('gives the same Vorbis samples whatever was decoded before', async () => {
    const bytes = audioFixtures['sweep.ogg'];
    const afterReading = async (endSeconds: number) => {
      await read(bytes, { startSeconds: 0, endSeconds });
      return Buffer.from((await read(bytes)).samples.buffer);
    };
    expect((await afterReading(1)).equals(await afterReading(6))).toBe(true);
  });

  it.each(['sweep.flac', 'sweep.mp3'])('passes over tags before and after %s', async (name) => {
    const before = Buffer.concat([Buffer.from('ID3\x03\0\0\0\0\x01\0'), Buffer.alloc(128, 0xff)]);
    const tagged = Buffer.concat([before, audioFixtures[name], Buffer.from('TAG'.padEnd(128))]);
    expect((await read(tagged)).samples).toEqual((await read(audioFixtures[name])).samples);
  });

  it.each([0, 0xffffffff])('takes the size of a WAV from the file when its header says %d', async (size) => {
    const bytes = wavOf([0.5, -0.25, 0]);
    bytes.writeUInt32LE(size, 40);
    expect([...(await read(bytes)).samples]).toEqual([0.5, -0.25, 0]);
  });

  it.each(['', 'LIST\x04\0\0\0INFO'])(
    'reads all of a WAV whose header gives half, before %j',
    async (trailer) => {
      const samples = Array.from({ length: 4000 }, (_, at) => sweepAt(at / 8000));
      const bytes = Buffer.concat([wavOf(samples), Buffer.from(trailer)]);
      bytes.writeUInt32LE(4000 + 36, 4);
      bytes.writeUInt32LE(4000, 40);
      expect((await read(bytes)).samples).toEqual((await read(wavOf(samples))).samples);
    },
  );

  it('reads each channel by itself', async () => {
    const bytes = wavOf([0.5, -0.25, 0.125, 0]);
    bytes.writeUInt16LE(2, 22);
    bytes.writeUInt16LE(4, 32);
    await withRecording(filesHolding(bytes), 'a.wav', async (recording) => {
      expect([...(await recording.onChannel(2).read()).samples]).toEqual([-0.25, 0]);
      expect([...(await recording.read()).samples]).toEqual([0.125, 0.0625]);
      expect(() => recording.onChannel(3)).toThrow('has 2 channels, so there is no channel 3');
    });
  });

  it('does not read a chunk after the sound as sound', async () => {
    expect(
      (await read(Buffer.concat([wavOf([0.5]), Buffer.from('LIST\x04\0\0\0INFO')]))).samples,
    ).toHaveLength(1);
  });

  it.each([
    ['', /is empty/],
    [
      'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n',
      /LFS pointer.*git lfs pull/,
    ],
    ['RIFF\0\0\0\0WAVEfmt ', /cut off/],
    ['\0\0\0\x20ftypM4A ', /needs ffmpeg/],
    ['<html>Not found</html>', /is not sound/],
  ])('explains %j', async (text, message) => {
    await expect(read(Buffer.from(text))).rejects.toThrow(message);
  });
});

describe('a damaged MP3', () => {
  const whole = Buffer.from(audioFixtures['sweep.mp3']);
  const frameStarts = [0];
  while (frameStarts.at(-1) < whole.length)
    frameStarts.push(frameStarts.at(-1) + headerAt(whole, frameStarts.at(-1)).byteCount);
  const replacing = (from: number, to: number, junk = '', start = 0) =>
    Buffer.concat([whole.subarray(start, from), Buffer.from(junk), whole.subarray(to)]);
  const [early, late] = [frameStarts[70], frameStarts[80]];

  it.each([
    ['frames overwritten', replacing(early, late, '\0'.repeat(late - early))],
    ['bytes lost', replacing(early + 9, late + 20)],
    ['junk and no count of frames', replacing(early, late, 'x'.repeat(99), frameStarts[1])],
  ])('with %s is read up to the damage and no further', async (_, bytes) => {
    const damage = /damaged at 2\.\d+ s, so later times are unknown/;
    await expect(read(bytes)).rejects.toThrow(damage);
    await expect(read(bytes, { startSeconds: 5, endSeconds: 5.5 })).rejects.toThrow(damage);
    expect((await read(bytes, { startSeconds: 1, endSeconds: 2 })).samples).toHaveLength(16000);
  });

  it('is refused if whole frames are gone without a trace, or its first ones are broken', async () => {
    await expect(read(replacing(early, late))).rejects.toThrow('0.36 s shorter than its header says');
    await expect(read(replacing(frameStarts[1], early, 'xx'))).rejects.toThrow('damaged at 0.00 s');
  });

  it.each([
    ['junk between its frames', replacing(early, early, 'x'.repeat(500))],
    ['junk within a frame', replacing(early + 4, early + 30, '~'.repeat(26))],
  ])('keeps its times with %s', async (_, bytes) => {
    const { samples, rateHz } = await read(bytes);
    expect(errorFromSweep({ samples: samples.subarray(4 * rateHz), rateHz }, 4)).toBeLessThan(0.01);
  });

  // The seek starts from the second file's summary, or from the first file's last frame.
  it.each([65, 66])('is told from a file that is joined on after %d frames', async (count) => {
    const parts = [whole.subarray(0, frameStarts[count]), Buffer.from('TAG'.padEnd(128)), whole];
    const { samples, rateHz } = await read(Buffer.concat(parts));
    const part = await read(Buffer.concat(parts), { startSeconds: 4, endSeconds: 4.5 });
    expect(samples.length / rateHz).toBeGreaterThan(8);
    expect(part.samples.every((sample, at) => Math.abs(sample - samples[4 * rateHz + at]) < 1e-4)).toBe(true);
  });
});

it('clips what is past full scale when writing', async () => {
  expect([...(await read(wavOf([2, -2, 0.5]))).samples]).toEqual([32767 / 32768, -1, 0.5]);
});
