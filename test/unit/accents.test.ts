import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createSyllableCorpus, readSyllableSet, type Source } from '../../src/analyses/accents/corpus';
import { durationScorer } from '../../src/analyses/accents/durations';
import { readLabelMap } from '../../src/analyses/accents/label-map';
import { syllablesOf } from '../../src/analyses/accents/syllables';
import { readTones } from '../../src/analyses/accents/tones';
import { extract } from '../../src/analyses/extract/jobs';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { applyEdits } from '../../src/corpus/table/edits';
import { createPointTier } from '../../src/formats/praat/write-textgrid';
import { createFiles } from '../../src/runtime/files';
import { accentedFiles } from '../support/accents';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { gridOf, tenths } from '../support/praat';

async function tonesOf(syllables: string, marks: [number, string][], presets = [], folds = {}) {
  const grid = gridOf(syllables.split(' ').length / 10, { syllable: tenths(syllables) });
  grid.tiers.push(
    createPointTier(
      'tones',
      grid,
      marks.map(([seconds, label]) => ({ seconds, label })),
    ),
  );
  const settings = { accents: 'tones', boundaries: 'tones', presets };
  const { accent, boundary } = readTones(
    grid,
    await syllablesOf(grid, {}),
    settings,
    new Map(Object.entries(folds)),
  );
  return { accent: accent.join(' '), boundary: boundary.join(' ') };
}

describe('labels on tiers', () => {
  it('are sorted into accents and boundaries, and a late peak goes to the stressed syllable', async () => {
    expect(
      await tonesOf('the MEL- -low TUNE', [
        [0, '%H'],
        [0.22, 'L+H*'],
        [0.35, 'H*'],
        [0.39, 'L-'],
        [0.4, 'L%'],
      ]),
    ).toEqual({
      accent: 'none L+H* none H*',
      boundary: 'none none none L-L%',
    });
  });

  it('do not take the start of a phrase for the end of one', async () => {
    const { boundary } = await tonesOf('GO NOW sil sil GO NOW', [
      [0, '%<'],
      [0.1, '><'],
      [0.4, '%'],
      [0.6, '>L%'],
    ]);
    expect(boundary).toBe('none none none L%');
  });

  it('are folded by the map and by presets', async () => {
    const marks: [number, string][] = [
      [0.05, '(*)'],
      [0.15, 'L*!H'],
      [0.2, '%'],
    ];
    expect(await tonesOf('GO NOW', marks)).toEqual({ accent: '(*) L*!H', boundary: 'none %' });
    expect(await tonesOf('GO NOW', marks, ['no-downstep', 'join-boundary'], { '(*)': '' })).toEqual({
      accent: 'none L*H',
      boundary: 'none (H)%',
    });
  });

  it('leave a long stretch without marks unlabelled', async () => {
    const { accent } = await tonesOf(`a GO${' la'.repeat(100)}`, [[0.15, 'H*']]);
    expect(accent.trim()).toBe('none H*');
  });

  it('go from a word to its stressed syllable', async () => {
    const grid = gridOf(0.3, { syllable: tenths('ba- -NA- -na'), accents: [[0, 0.3, 'H*']] });
    const { accent } = readTones(grid, await syllablesOf(grid, {}), { accents: 'accents' }, new Map());
    expect(accent).toEqual(['none', 'H*', 'none']);
  });
});

describe('syllables', () => {
  const grid = gridOf(0.5, {
    words: [
      [0, 0.2, 'the'],
      [0.2, 0.5, 'dog'],
    ],
    phones: tenths('DH AH0 D AO1 G'),
    feet: tenths('a- -b'),
  });

  it('are made from phones, with stress and part of speech', async () => {
    expect(await syllablesOf(grid, {})).toMatchObject([
      { stress: 'none', partOfSpeech: 'DET' },
      { stress: 'primary', partOfSpeech: 'NOUN', startSeconds: 0.2 },
    ]);
  });

  it('draw on no other tier once theirs is named', async () => {
    expect(await syllablesOf(grid, { syllables: 'feet' })).toMatchObject(
      Array(2).fill({ phones: [], word: { label: 'ab' } }),
    );
  });
});

it('a duration is scored against others of its phone', () => {
  const token = (label: string, endSeconds: number) => ({ label, startSeconds: 0, endSeconds });
  const score = durationScorer(
    [...Array(50).fill(token('i', 0.05)), ...Array(50).fill(token('a', 0.2))],
    ({ label }) => label,
  );
  expect(score(token('i', 0.1))).toBeGreaterThan(2);
  expect(score(token('a', 0.1))).toBeLessThan(-2);
});

it('a label map that folds one label two ways is refused by line', async () => {
  const path = join(folderWith({ 'map.csv': 'From;To\r\nH*;A\r\nH*;B\r\n' }), 'map.csv');
  await expect(readLabelMap(createFiles(), path)).rejects.toThrow(/line 3: "H\*" is already folded/);
});

describe('pitch corrections', () => {
  const inputs = { syllables: 'syllable' };
  const sounds = Object.entries(accentedFiles(['a'], { each: 3 }).files).map(([name, text]) => [
    `in/${name}`,
    text,
  ]);

  it('reach the measures from every corpus of the folder, each slip once', async () => {
    const root = folderWith(Object.fromEntries(sounds));
    const [folder, context] = [join(root, 'in'), jobContext()];
    const correct = (name: string, value: string) => {
      const path = join(root, name);
      const cells = [{ row: 0, column: 'f0_edits', value }];
      writeFileSync(path, applyEdits(parseCorpus(readFileSync(path), path).table, { cells }));
    };
    const semitones = async (source: Source) =>
      (await readSyllableSet(source, context)).syllables[2].pitch.mean;
    const before = await semitones({ folder, inputs });

    await extract({ folder, out: join(root, 'data.csv') }, context);
    correct('data.csv', 'halve 0-1.2');
    expect(await semitones({ folder, inputs })).toBeCloseTo(before - 12, 3);

    const corpus = { path: join(root, 'syllables.csv') };
    await createSyllableCorpus({ folder, inputs, out: corpus.path }, context);
    correct('syllables.csv', 'halve 0-1.2');
    expect(await semitones({ corpus })).toBeCloseTo(before - 12, 3);
    correct('syllables.csv', 'double 0-1.2');
    expect(await semitones({ corpus })).toBeCloseTo(before + 12, 3);
    correct('syllables.csv', 'triple');
    const { skipped } = await readSyllableSet({ corpus }, context);
    expect(skipped[0].reason).toMatch(/syllables.csv, line 2: The f0_edits cell/);
  });
});
