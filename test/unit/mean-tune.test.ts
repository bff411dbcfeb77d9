import { join } from 'node:path';
import { expect, it } from 'vitest';
import { renderWithTune } from '../../src/analyses/word-prosody/jobs';
import { createIntervalTier, formatTextGrid } from '../../src/formats/praat/write-textgrid';
import { pitchAt } from '../../src/signal/pitch/track';
import { trackPitch } from '../../src/signal/pitch/tracker';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { voiceWav } from '../support/voices';

const table = `file,label,f0,dur
a,level,"[0, 0, 0, 0, 0]",[0.4]
b,rise,"[-40, -20, 0, 20, 40]",[0.4]
c,rise,"[0, 40, 80, 120, 160]",[0.4]
`;

/** Semitones above 150 Hz at these times, when the level row is heard with the tune. */
async function heardAt(times: number[], { label = 'rise', others = {} } = {}): Promise<number[]> {
  const path = join(
    folderWith({ 'data.csv': table, 'a.wav': voiceWav({ f0Hz: 150 }), ...others }),
    'data.csv',
  );
  const track = trackPitch(
    (await renderWithTune({ corpus: { path }, row: 0, column: 'label', label }, jobContext())).sound,
  );
  return times.map((seconds) => 12 * Math.log2(pitchAt(track, seconds) / 150));
}

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 0));

it("imposes a label's mean shape at the row's own level", async () => {
  expect(await heardAt([0.25, 0.5, 0.75])).toEqual(near([-1.5, 0, 1.5]));
  expect(await heardAt([0.25, 0.75], { label: 'level' })).toEqual(near([0, 0]));
});

it('puts the tune in the nuclei, if the contour was sampled there', async () => {
  const whole = { startSeconds: 0, endSeconds: 1 };
  const phones = createIntervalTier('phones', whole, [{ startSeconds: 0.5, endSeconds: 0.9, label: 'AA1' }]);
  const others = { 'a.TextGrid': formatTextGrid({ ...whole, tiers: [phones] }) };
  expect(await heardAt([0.25, 0.5, 0.7, 0.9], { others })).toEqual(near([-3, -3, 0, 3]));
});

it('says so if the label has no contour', async () => {
  await expect(heardAt([], { label: 'fall' })).rejects.toThrow('No row with the label "fall"');
});
