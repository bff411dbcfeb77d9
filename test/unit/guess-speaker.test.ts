import { cross, range } from 'd3-array';
import { expect, it } from 'vitest';
import { guessSpeakerPattern } from '../../src/speech/speakers/names';
import { speakerFinder } from '../../src/corpus/recordings/recording-index';

/** Every name that the template gives with one of the values for "@" and a number up to `count` for "#". */
const names = (template: string, values: string[], count = 9) =>
  cross(values, range(1, count + 1), (value, number) =>
    template.replace('@', value).replace('#', String(number)),
  );

function speakersOf(stems: string[]): string[] {
  const find = speakerFinder(guessSpeakerPattern(stems.map((stem) => `${stem}.wav`)));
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
