import { join } from 'node:path';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { predictRows, trainModel } from '../../src/analyses/classify/jobs';
import { formatWav } from '../../src/formats/audio/write';
import { bandLimitHz } from '../../src/signal/acoustics/band';
import { resample } from '../../src/signal/resample';
import { jobContext } from '../support/context';
import { folderWith } from '../support/folders';
import { synthesiseVoice } from '../support/voices';

const voice = (speaker: number, take: number) =>
  synthesiseVoice({
    f0Hz: 130 + 5 * take,
    formantsHz: [
      [620, 1250, 2500],
      [850, 1700, 2900],
    ][speaker],
    seconds: 0.5,
    noise: 0.005,
    seed: 10 * speaker + take,
  });

test('a call is known by its rate or, saved at a higher one, by its spectrum', () => {
  const call = resample(resample(voice(0, 0), 8000), 16000);
  expect([bandLimitHz(call, 8000), bandLimitHz(call, 44100), bandLimitHz(voice(0, 0), 44100)]).toEqual([
    4000, 4000, 8000,
  ]);
});

test('a model learns the voices, though each was labelled on another channel than it is later met on', async () => {
  const rows = [0, 1].flatMap((speaker) =>
    range(8).map((take) => {
      const isLabelled = take % 2 === 0;
      const sound = resample(voice(speaker, take), isLabelled === (speaker === 0) ? 8000 : 16000);
      return {
        file: `${speaker}_${take}.wav`,
        label: isLabelled ? `v${speaker}` : '',
        wav: formatWav(sound),
      };
    }),
  );
  const folder = folderWith({
    ...Object.fromEntries(rows.map(({ file, wav }) => [file, wav])),
    'data.csv': ['file,label', ...rows.map(({ file, label }) => `${file},${label}`)].join('\n'),
  });
  const corpus = { path: join(folder, 'data.csv') };
  const { file, assessment } = await trainModel(
    { corpus, target: 'label', method: 'svm', folds: 2 },
    jobContext(),
  );
  expect(assessment.notes.join()).toContain('compared from 400 to 3200 Hz');
  const model = { path: 'model.json', bytes: Buffer.from(file) };
  const { predictions } = await predictRows({ corpus, model, unlabelledOnly: true }, jobContext());
  expect(predictions.map(({ label }) => label).join('')).toBe('v0'.repeat(4) + 'v1'.repeat(4));
});
