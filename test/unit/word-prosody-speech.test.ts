import { describe, expect, it } from 'vitest';
import { openFolder } from '../../src/speech/folder';
import { readSentences } from '../../src/analyses/word-prosody/speech/read';
import { textOf } from '../../src/analyses/word-prosody/speech/sentences';
import { formatTextGrid } from '../../src/formats/praat/write-textgrid';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { gridOf, pitchFile, tenths } from '../support/praat';
import { voiceWav } from '../support/voices';

const words = tenths('the dog sees a lamb');
const recording = {
  'a.wav': voiceWav({ f0Hz: () => 200, seconds: 0.5 }),
  'a.TextGrid': formatTextGrid(gridOf(0.5, { words })),
};
const read = async (files: Record<string, string | Uint8Array>) =>
  readSentences(
    await openFolder(jobContext().files, { folder: folderWith(files) }),
    undefined,
    jobContext(),
    () => undefined,
  );

describe('a folder of aligned speech', () => {
  it.each([
    ['a.Pitch', pitchFile(Array(50).fill(100))],
    ['a.PitchTier', '"ooTextFile"\n"PitchTier"\n0 0.5 2\n0.1 100\n0.3 100\n'],
  ])('takes its pitch from %s, and its levels from the sound', async (name, content) => {
    const [tracked] = (await read(recording)).sentences;
    const [given] = (await read({ ...recording, [name]: content })).sentences;
    expect(tracked.contour.track.f0Hz[20]).toBeCloseTo(200, 0);
    expect(given.contour.track.f0Hz[20]).toBeCloseTo(100, 0);
    expect(given.prosody.semitones.every((semitones) => Math.abs(semitones) < 0.2)).toBe(true);
    expect(given.contour.levelsDb[40]).toBeCloseTo(tracked.contour.levelsDb[40], 1);
  });

  it("takes each speaker's transcripts from their own table, where names recur", async () => {
    const folderOf = (speaker: string, text: string) =>
      Object.entries({ ...recording, 'metadata.csv': `a|${text}` }).map(([name, content]) => [
        `${speaker}/${name}`,
        content,
      ]);
    const texts = ['The dog sees a lamb.', 'The dog sees a lamb?'];
    const { sentences } = await read(
      Object.fromEntries([...folderOf('ann', texts[0]), ...folderOf('bo', texts[1])]),
    );
    expect(sentences.map(textOf)).toEqual(texts);
  });

  it('says what to do with a TextGrid of several speakers', async () => {
    const grid = formatTextGrid(gridOf(0.5, { 'Ann - words': words, 'Bo - words': words }));
    await expect(read({ ...recording, 'a.TextGrid': grid })).rejects.toThrow(
      /several speakers\. Give each speaker a copy/,
    );
  });
});
