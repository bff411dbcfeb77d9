import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mean, range, rollups, sum } from 'd3-array';
import { lengthOf } from '../../src/corpus/keys/stretches';
import { parseCorpus } from '../../src/corpus/table/corpus';
import { parseRttm } from '../../src/formats/rttm';
import { percent } from '../../src/base/display-text';
import { createRandom } from '../../src/numeric/random';
import { findActivity } from '../../src/signal/activity/activity';
import { estimateSnrDb } from '../../src/signal/snr';
import { cliPath } from '../../test/support/cli';
import { folderWith } from '../../test/support/folders';
import {
  assemble,
  atLevel,
  developmentSpeakers,
  load,
  mixedParts,
  overlap,
  pathsIn,
  pause,
  powerOf,
  rateHz,
  trim,
  type Part,
} from '../support/assemble';
import { measureCommand } from '../support/command';
import { runPeer } from '../support/python';

const tunemap = (...args: string[]) => execFileSync(process.execPath, [cliPath, ...args]);

function triage(folder: string, ...options: string[]) {
  const out = join(folder, 'segments.csv');
  tunemap('triage', folder, '--out', out, ...options);
  const corpus = parseCorpus(readFileSync(out), out);
  const number = (row: number, column: string) => corpus.table.number(row, corpus.table.find(column));
  return corpus.files.map((file, row) => ({
    file,
    ...corpus.stretch(row),
    window: number(row, 'arousal'),
    segment: number(row, 'arousal_whole'),
  }));
}

/** Twelve turns of a speaker's neutral sentences, of which every fourth has three seconds of their anger. */
async function burstParts(data: string, speaker: string, random): Promise<Part[]> {
  const [neutral, angry] = await Promise.all(
    ['N', 'W'].map((emotion) =>
      Promise.all(pathsIn(data, 'emodb/audio', new RegExp(`^${speaker}...${emotion}`)).map(load)),
    ),
  );
  const draw = (kind: string, sounds: Float32Array[], seconds: number): Part[] => {
    const samples = atLevel(trim(sounds[random.below(sounds.length)]), -26).subarray(0, seconds * rateHz);
    const left = seconds - samples.length / rateHz;
    return [{ kind, samples }, pause(0.15), ...(left > 0.5 ? draw(kind, sounds, left) : [])];
  };
  return range(12).flatMap((turn) => {
    const before = 2 + 9 * random.uniform();
    const middle = turn % 4 === 1 ? draw('burst', angry, 3) : draw('neutral', neutral, 3);
    return [
      ...draw('neutral', neutral, before),
      ...middle,
      ...draw('neutral', neutral, 13 - before),
      pause(2),
    ];
  });
}

export const parts = {
  async detection(data: string) {
    const random = createRandom(1);
    const { wav, places } = assemble(await mixedParts(data, random), random);
    const folder = folderWith({ 'long.wav': wav });
    const segments = triage(folder);
    const kept = (chosen: typeof places) => ({
      seconds: Math.round(sum(chosen, lengthOf)),
      'kept as speech': percent(sum(chosen, (place) => overlap(place, segments)) / sum(chosen, lengthOf)),
    });
    console.table({
      'all speech': kept(places.filter(({ kind }) => /libri|emo/.test(kind))),
      'all music': kept(places.filter(({ kind }) => kind.startsWith('music'))),
      ...Object.fromEntries(rollups(places, kept, ({ kind }) => kind).sort()),
    });
    rmSync(folder, { recursive: true });
  },

  async bursts(data: string) {
    const random = createRandom(1);
    const folder = folderWith({
      'tunemap.json': JSON.stringify({ corpora: { 'train.csv': { audio: join(data, 'emodb') } } }),
    });
    const bursts = new Map();
    for (const speaker of ['10', '11', '12', '13', '14', '15', '16']) {
      const { wav, places } = assemble(await burstParts(data, speaker, random), random);
      writeFileSync(join(folder, `${speaker}.wav`), wav);
      bursts.set(
        `${speaker}.wav`,
        places.filter(({ kind }) => kind === 'burst'),
      );
    }
    const training = pathsIn(data, 'emodb/audio')
      .map((path) => basename(path))
      .filter((name) => developmentSpeakers.includes(name.slice(0, 2)));
    writeFileSync(
      join(folder, 'train.csv'),
      `file,speaker,label\n${training.map((name) => `${name},${name.slice(0, 2)},${name[5]}\n`).join('')}`,
    );
    const rows = {};
    for (const method of ['rule', 'svm', 'ranker']) {
      const model = join(folder, `${method}.json`);
      if (method !== 'rule')
        tunemap(
          'triage',
          'train',
          join(folder, 'train.csv'),
          '--high',
          'W,A,F',
          '--method',
          method,
          '--out',
          model,
        );
      const segments = triage(folder, ...(method === 'rule' ? [] : ['--model', model]));
      const hasBurst = (segment) => overlap(segment, bursts.get(segment.file)) > 1.5;
      const count = segments.filter(hasBurst).length;
      for (const score of ['window', 'segment']) {
        const ranked = segments.toSorted((a, b) => (b[score] || 0) - (a[score] || 0));
        const alarms = segments.filter((segment) => segment[score] > (method === 'rule' ? 0.75 : 0.5));
        rows[`${method}, by ${score}`] = {
          [`in the top ${count} of ${segments.length}`]: ranked.slice(0, count).filter(hasBurst).length,
          'over the threshold': alarms.filter(hasBurst).length,
          'false alarms': alarms.filter((segment) => !hasBurst(segment)).length,
        };
      }
    }
    console.table(rows);
    rmSync(folder, { recursive: true });
  },

  async meetings(data: string) {
    const turns = pathsIn(data, 'meetings', /\.rttm$/).flatMap((path) => parseRttm(readFileSync(path), path));
    const paths = pathsIn(data, 'meetings');
    const found = {
      Tunemap: [],
      'Silero VAD': runPeer('silero.py', ['silero-vad', 'onnxruntime', 'soundfile'], paths),
    };
    for (const path of paths)
      found.Tunemap.push(
        findActivity({ samples: await load(path), rateHz }).filter(({ kind }) => kind === 'speech'),
      );
    const holds = (stretches, seconds: number) =>
      stretches.some(({ startSeconds, endSeconds }) => seconds >= startSeconds && seconds < endSeconds);
    const rows = {};
    for (const [part, pattern] of Object.entries({
      'held out': /dev|tst|trn0[7-9]/,
      development: /trn0[0-6]/,
    })) {
      for (const [name, stretches] of Object.entries(found)) {
        const errors = paths.flatMap((path, index) => {
          const own = turns.filter(({ file }) => file === basename(path, '.flac'));
          return pattern.test(basename(path))
            ? range(0.005, 30, 0.01).map(
                (seconds) => +holds(stretches[index], seconds) - +holds(own, seconds),
              )
            : [];
        });
        rows[`${name}, ${part}`] = {
          'frame error': percent(mean(errors, Math.abs)),
          missed: percent(mean(errors, (error) => +(error < 0))),
          'false alarm': percent(mean(errors, (error) => +(error > 0))),
        };
      }
    }
    console.table(rows);
  },

  async snr(data: string) {
    const random = createRandom(1);
    const rows = {};
    for (const [name, paths] of Object.entries({
      librispeech: pathsIn(data, 'librispeech/seven-each'),
      emodb: pathsIn(data, 'emodb/audio').filter((_, index) => index % 5 === 0),
    })) {
      const clips = await Promise.all(paths.map(load));
      const errors = range(0, 21, 5).map((decibels) =>
        clips.map((clip) => {
          const gain = Math.sqrt(powerOf(clip) / 10 ** (decibels / 10));
          return Math.abs(estimateSnrDb(clip.map((sample) => sample + gain * random.normal())) - decibels);
        }),
      );
      rows[name] = {
        ...Object.fromEntries(errors.map((own, step) => [`${5 * step} dB`, mean(own).toFixed(2)])),
        all: mean(errors.flat()).toFixed(2),
      };
    }
    console.table(rows);
  },

  /** Needs SoX. */
  async speed(data: string) {
    const random = createRandom(1);
    const { wav, places } = assemble(await mixedParts(data, random), random);
    const source = join(folderWith({ 'once.wav': wav }), 'once.wav');
    for (const [name, hours, ...format] of [
      ['16-kHz.wav', 10],
      ['48-kHz-stereo.flac', 0.5, '-r', '48000', '-c', '2'],
    ] as const) {
      const folder = folderWith();
      const repeats = Math.floor((3600 * hours) / places.at(-1).endSeconds);
      execFileSync('sox', [
        '-V1',
        source,
        ...format,
        join(folder, name),
        'repeat',
        `${repeats}`,
        'trim',
        '0',
        `${3600 * hours}`,
      ]);
      for (const pass of ['first run', 'again']) {
        const { seconds, processorSeconds, peakMB } = measureCommand(
          ['triage', folder, '--out', join(folder, 'segments.csv')],
          { cache: join(folder, '.cache') },
        );
        console.log(
          `${hours} h of ${name}, ${pass}: ${seconds.toFixed(1)} s (processor ${processorSeconds.toFixed(1)} s), ${Math.round((3600 * hours) / seconds)} times real time, ${peakMB} MB`,
        );
      }
      rmSync(folder, { recursive: true });
    }
  },
};
