import { basename } from 'node:path';
import { cross, range } from 'd3-array';
import { expect, it } from 'vitest';
import { guessFromVoices, guessSpeakerPattern } from '../../src/analyses/extract/guess-speaker';
import { speakerFinder } from '../../src/corpus/recordings/recording-index';

/** Every name that the template gives with one of the values for "@" and a number up to `count` for "#". */
const names = (template: string, values: string[], count = 9) =>
  cross(values, range(1, count + 1), (value, number) =>
    template.replace('@', value).replace('#', String(number)),
  );

function speakersOf(stems: string[]): string[] {
  const find = speakerFinder(
    guessSpeakerPattern(stems.map((stem) => ({ file: `${stem}.wav`, name: basename(stem) }))),
  );
  return [...new Set(stems.flatMap((stem) => find(`${stem}.wav`) ?? []))];
}

it.each([
  ['tune_@_#_1', ['1072', '15']],
  ['@/take#', ['anna', 'bob']],
  ['audio/@/#', ['anna', 'bob']],
  ['item#-@', ['anna', 'bob']],
  ['q#_@', ['S01', 'S02']],
  ['@a0#', ['03', '08']],
  ['@00#', ['rl', 'sb']],
])('finds the speakers in %s', (template, speakers) => {
  expect(speakersOf(names(template, speakers))).toEqual(speakers);
});

it('does not take the items of one speaker for speakers', () => {
  expect(speakersOf(names('tune_1072_#_@', ['1', '2', '3']))).toEqual(['1072']);
});

it.each([
  ['conditions', names('@_#', ['question', 'statement'])],
  ['syllables with their tones', names('@#', ['ma', 'ba', 'da'], 4)],
  [
    'tones after a separator',
    names(
      '@_#',
      Array.from({ length: 60 }, (_, index) => `ma${index}x`),
      4,
    ),
  ],
  ['numbered sentences', names('book_a000#', [''])],
])('finds no speaker in %s', (_, stems) => {
  expect(speakersOf(stems)).toEqual([]);
});

it('tells different voices from the tones of one', () => {
  const tracks = (levelsHz: number[], frames: number) =>
    levelsHz.map((hertz) => ({
      startSeconds: 0,
      stepSeconds: 0.01,
      f0Hz: new Float32Array(frames).fill(hertz),
      voicing: new Float32Array(frames),
    }));
  expect(guessFromVoices(tracks([100, 110, 200, 220], 200))).toBe('each');
  expect(guessFromVoices(tracks([100, 110, 200, 220], 30))).toBe('one');
  expect(guessFromVoices(tracks([190, 200, 210, 220], 200))).toBe('one');
});
