import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { formatWav } from '../../src/formats/audio/write';
import { tunemap } from '../support/cli';
import { folderWith } from '../support/folders';
import { voiceWav } from '../support/voices';
import { smallWav2vec2 } from '../support/wav2vec2';

const voices = {
  ann: { hz: 220, formantsHz: [800, 1500, 3000] },
  bob: { hz: 110, formantsHz: [500, 1000, 2300] },
  cy: { hz: 160, formantsHz: [350, 2100, 2700] },
};
const rows = Object.keys(voices).flatMap((speaker) =>
  range(8).map((take) => {
    const tone = take % 2 ? 'rise' : 'fall';
    return {
      file: `${tone}/${speaker}_${take}.wav`,
      speaker,
      tone,
      take,
      coin: (take >> 1) % 2 ? 'heads' : 'tails',
    };
  }),
);
const recordings = rows.map(({ file, speaker, tone, take }) => {
  const { hz, formantsHz } = voices[speaker];
  const f0Hz = (seconds: number) => hz * 2 ** ((tone === 'rise' ? 1 : -1) * (seconds - 0.25));
  return [`tones/${file}`, voiceWav({ f0Hz, formantsHz, seconds: 0.5, jitter: 0.005, seed: hz + take })];
});
const table = (own: typeof rows) => [Object.keys(rows[0]), ...own.map(Object.values)].join('\n');
const cwd = folderWith({
  ...Object.fromEntries(recordings),
  'silent.wav': formatWav({ samples: new Float32Array(8000), rateHz: 16000 }),
  'wav2vec2/model.safetensors': smallWav2vec2(),
  'data.csv': table(rows),
  'two.csv': table(rows.filter(({ speaker }) => speaker !== 'cy')),
});
const run = (line: string, env = {}) => tunemap(line.split(' '), { cwd, env });
const json = (line: string) => JSON.parse(run(`${line} --json`).stdout);
const predicted = (line: string): Record<string, string>[] =>
  parse(run(`predict ${line}`).stdout, { columns: true });
const read = (name: string) => readFileSync(join(cwd, name), 'utf8');

describe('train and predict', () => {
  it.each(['svm', 'dnn-elm', 'conceptor', 'contour', 'contour-conceptor'])(
    '%s learns a tone for a new speaker',
    (model) => {
      expect(run(`train two.csv --target tone --model ${model} --out ${model}.json`).status).toBe(0);
      const labels = predicted(`data.csv --model ${model}.json`).map(({ label }) => label);
      expect(labels).toEqual(rows.map(({ tone }) => tone));
    },
  );

  it('a gmm rejects a stranger until he is enrolled, and enrolling changes no other voice', () => {
    run('train two.csv --target speaker --model gmm --out two.json');
    const before = predicted('data.csv --model two.json --reject');
    expect(before.map(({ label }) => label)).toEqual(rows.map(({ speaker }) => speaker.replace('cy', '')));

    expect(json('train data.csv --enrol two.json --out three.json').added).toEqual(['cy']);
    const after = predicted('data.csv --model three.json --reject');
    expect(after.map(({ label }) => label)).toEqual(rows.map(({ speaker }) => speaker));
    expect(after[0].log_likelihood).toBe(before[0].log_likelihood);

    const ranked = predicted('data.csv --model three.json --like bob');
    expect(ranked.map(({ file }) => file.includes('bob'))).toEqual(rows.map((_, rank) => rank < 8));
    expect(predicted('tones/rise/cy_1.wav --model three.json')).toMatchObject([{ label: 'cy' }]);
  });

  it('writes the same model on any number of threads', () => {
    for (const threads of ['1', '3'])
      run(`train data.csv --target tone --model svm --out ${threads}.json`, { TUNEMAP_THREADS: threads });
    expect(read('1.json')).toBe(read('3.json'));
  });

  it('refuses a model that was damaged, or is from a later version', () => {
    run('train two.csv --target tone --model svm --out good.json');
    for (const [change, message] of [
      [{ labels: ['a', 'b', 'c'] }, /number of classes/],
      [{ version: 3 }, /later version/],
    ]) {
      writeFileSync(join(cwd, 'bad.json'), JSON.stringify({ ...JSON.parse(read('good.json')), ...change }));
      expect(run('predict data.csv --model bad.json')).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(message as RegExp),
      });
    }
  });
});

describe('evaluate', () => {
  it('holds speakers out, and finds nothing in labels that the sound does not carry', () => {
    const real = json('evaluate data.csv --target tone --model svm');
    expect(real).toMatchObject({
      accuracy: 1,
      uar: 1,
      confusion: [
        [12, 0],
        [0, 12],
      ],
      group: 'speaker',
      usesSpeakerBaselines: true,
    });
    expect(json('evaluate data.csv --target coin --model svm').accuracy).toBeLessThan(0.75);
    expect(json('evaluate data.csv --target speaker --group speaker --model svm').accuracy).toBe(0);
  });

  it("leaves a speaker's mean alone when asked, and when it is the thing to learn", () => {
    for (const options of ['--target tone --absolute', '--target speaker']) {
      expect(json(`evaluate data.csv --model svm ${options}`)).toMatchObject({ usesSpeakerBaselines: false });
    }
  });

  it('chooses a method for a folder of classes', () => {
    const result = json('evaluate tones --speaker ^([a-z]+)_ --folds 2 --absolute');
    expect(result).toMatchObject({ labels: ['fall', 'rise'], accuracy: 1, group: 'speaker' });
    expect(result.candidates).toHaveLength(5);
  });

  it('names the rows that it cannot hear, and scores the rest', () => {
    writeFileSync(join(cwd, 'gaps.csv'), `${table(rows)}\nsilent.wav,ann,rise\nlost.wav,ann,rise`);
    const { stdout, stderr } = run('evaluate gaps.csv --target tone --model svm --json');
    expect(JSON.parse(stdout).count).toBe(24);
    expect(stderr).toMatch(/silent.wav: It is silent[^]*Cannot find the recording of lost.wav/);
  });

  it('runs a pretrained model from a folder', () => {
    const result = json('evaluate data.csv --target speaker --model wav2vec2-svm --model-folder wav2vec2');
    expect(result.accuracy).toBeGreaterThan(0.9);
  });
});

it.each([
  ['evaluate data.csv --target mood', /no "mood" column/],
  ['evaluate tones/rise', /at least two different labels/],
  ['evaluate data.csv --target tone --model wav2vec2-svm', /--allow-download/],
  ['train data.csv --target tone --out two.csv', /two.csv is not an earlier result/],
  ['predict data.csv --model data.csv', /not a Tunemap model/],
])('%s is refused', (line, message) => {
  expect(run(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

it('imported turns are rows that a model can label, and never replace other work', () => {
  writeFileSync(join(cwd, 'a.rttm'), 'SPEAKER bob_1 1 0.1 0.3 <NA> <NA> s0 <NA> <NA>\n');
  run('import a.rttm --out turns.csv');
  run('train two.csv --target speaker --model gmm --out voices.json');
  expect(predicted('turns.csv --model voices.json')).toMatchObject([
    { file: 'bob_1', start: '0.1', end: '0.4', label: 'bob' },
  ]);
  expect(run('import a.rttm --out two.csv').status).toBe(2);
});

it('holds out the speakers of a "Participant" column, as it does those of "speaker"', () => {
  writeFileSync(join(cwd, 'participants.csv'), table(rows).replace('speaker', 'Participant'));
  const { stdout } = run('evaluate participants.csv --target tone --model contour --json');
  expect(JSON.parse(stdout)).toMatchObject({ group: 'Participant', folds: 3 });
});
