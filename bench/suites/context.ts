// Prosody in context, on the fifth of the sentences that `context evaluate` holds out by default.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { extent, max, mean, quantile, range } from 'd3-array';
import { evaluateSentences, type ContextEvaluation } from '../../src/analyses/word-prosody/evaluation';
import { imposedBy, renderVersions } from '../../src/analyses/word-prosody/impose';
import { applyModel, type ModelledSentence } from '../../src/analyses/word-prosody/models/apply';
import type { ContextModel } from '../../src/analyses/word-prosody/models/model';
import { memberCount } from '../../src/analyses/word-prosody/models/predictor';
import {
  dealFolds,
  foldOf,
  trainFirstStage,
  trainSecondStage,
} from '../../src/analyses/word-prosody/models/train';
import { systems, type ContextEncoder, type System } from '../../src/analyses/word-prosody/settings';
import { trainOptions } from '../../src/analyses/word-prosody/options';
import { openFolder } from '../../src/speech/folder';
import { readSentences, type SpokenSentence } from '../../src/analyses/word-prosody/speech/read';
import { encodeText } from '../../src/analyses/word-prosody/text/encode';
import { withRecording } from '../../src/formats/audio/read';
import { formatWav } from '../../src/formats/audio/write';
import { createCache } from '../../src/runtime/cache';
import { runJob } from '../../src/runtime/run-job';
import type { Piece } from '../../src/signal/resynthesis/overlap-add';
import { jobContext } from '../../test/support/context';
import { folderWith } from '../../test/support/folders';
import { environment, timed } from '../support/measure';

/** The first is a control: what the predictor gains with no context encoder. */
const mixes: ContextEncoder[][] = [
  [],
  ['syntax'],
  ['bert'],
  ['syntax', 'bert'],
  ['syntax', 'bert', 'neighbours'],
];
const seeds = [0, 1, 2, 3, 4];
const quietly = () => undefined;

type Folds = ContextModel['folds'];

async function readCorpus(folder: string) {
  const context = jobContext({ cache: createCache() });
  const { sentences } = await readSentences(
    await openFolder(context.files, { folder }),
    undefined,
    context,
    quietly,
  );
  return { context, sentences, folds: dealFolds(sentences, 0.2, 0) };
}

/** The held-out sentences, for each mix of encoders over one first stage. */
async function heldOutBy(
  encoderMixes: ContextEncoder[][],
  sentences: SpokenSentence[],
  folds: Folds,
  context,
) {
  const first = await trainFirstStage(sentences, folds, context);
  const results: ModelledSentence[][] = [];
  for (const encoders of encoderMixes) {
    const text = await encodeText(sentences, { encoders, allowDownload: true }, context, quietly);
    const model = await trainSecondStage(first, sentences, { text, encoders }, context);
    results.push(applyModel(model, sentences, text).filter(({ isHeldOut }) => isHeldOut));
  }
  return results;
}

function report(name: string, runs: ContextEvaluation[]): void {
  const errors = (system: System) =>
    `${system} ${mean(runs, (run) => run[system].f0RmseSemitones).toFixed(3)} st, ${mean(runs, (run) => 1000 * run[system].durationRmseSeconds).toFixed(1)} ms`;
  const closed = (key: 'f0' | 'duration') => {
    const shares = runs.map(({ gapClosed }) => 100 * gapClosed[key]);
    return `${key} ${mean(shares).toFixed(1)}% (${extent(shares)
      .map((share) => share.toFixed(1))
      .join(' to ')})`;
  };
  const worstOracle = max(runs, ({ oracle, baseline }) => oracle.f0RmseSemitones / baseline.f0RmseSemitones);
  console.log(
    `${name}: ${systems.map(errors).join('; ')}; gap closed ${closed('f0')}, ${closed('duration')}; oracle at most ${worstOracle.toFixed(2)} of the baseline`,
  );
}

/** The same sentences are held out for every seed of the training. */
const heldOut = (name: string) => async (data: string) => {
  const { context, sentences, folds } = await readCorpus(join(data, name));
  const runs: ContextEvaluation[][] = [];
  for (const seed of seeds) {
    const results = await heldOutBy(mixes, sentences, folds, { ...context, seed });
    if (seed === 0) await checkResynthesis(results[1], context.files);
    runs.push(results.map(evaluateSentences));
  }
  console.log(`${runs[0][0].sentences} sentences held out, ${seeds.length} seeds`);
  mixes.forEach((encoders, mix) =>
    report(
      encoders.join(' + ') || 'no encoder',
      runs.map((run) => run[mix]),
    ),
  );
};

/** For choosing settings: cross-validation that never sees the held-out fifth. */
const development = (name: string) => async (data: string) => {
  const { context, sentences, folds } = await readCorpus(join(data, name));
  const seen = sentences.filter((sentence) => foldOf({ folds }, sentence) >= 0);
  const runs: ContextEvaluation[] = [];
  for (const seed of range(memberCount)) {
    const kept = seen.filter((sentence) => foldOf({ folds }, sentence) !== seed);
    const [results] = await heldOutBy([[...trainOptions.encoders.default]], seen, dealFolds(kept, 0, seed), {
      ...context,
      seed,
    });
    runs.push(evaluateSentences(results));
  }
  report(`${runs.length} folds`, runs);
};

/** Praat tracks each resynthesised version, and its voiced frames are compared with the pitch asked for. */
async function checkResynthesis(sentences: ModelledSentence[], files): Promise<void> {
  const clips = [];
  for (const sentence of sentences) {
    const sounds = await withRecording(files, sentence.audio, (recording) =>
      renderVersions(sentence, recording),
    );
    for (const system of systems)
      clips.push({ wav: formatWav(sounds[system]), ...imposedBy(sentence, system) });
  }
  const folder = folderWith(Object.fromEntries(clips.map(({ wav }, index) => [`${index}.wav`, wav])));
  const list = join(
    folderWith({ list: clips.map((_, index) => join(folder, `${index}.wav`)).join('\n') }),
    'list',
  );
  const script = resolve(import.meta.dirname, '../peers/list-pitch.praat');
  const tracks = execFileSync('praat', ['--run', script, list], { encoding: 'utf8', maxBuffer: 2 ** 28 })
    .split(/^=== .*\n/m)
    .slice(1);
  const errors = tracks.flatMap((track, index) =>
    track
      .trim()
      .split('\n')
      .map((line) => {
        const [seconds, hertz] = line.split(' ').map(Number);
        return Math.abs(
          12 * Math.log2(hertz / clips[index].pitchHz(sourceTime(clips[index].pieces, seconds))),
        );
      }),
  );
  const [middle, high] = [0.5, 0.9].map((share) => quantile(errors, share).toFixed(2));
  console.log(
    `Resynthesis, by Praat, over ${errors.length} frames: median error ${middle} st, 90th centile ${high} st`,
  );
}

function sourceTime(pieces: readonly Piece[], seconds: number): number {
  for (const piece of pieces) {
    if (seconds < piece.seconds)
      return piece.startSeconds + (seconds / piece.seconds) * (piece.endSeconds - piece.startSeconds);
    seconds -= piece.seconds;
  }
  return NaN;
}

export const parts = {
  arctic: heldOut('arctic'),
  ljspeech: heldOut('ljspeech'),
  'arctic-development': development('arctic'),
  'ljspeech-development': development('ljspeech'),

  /** All of ARCTIC, from the recordings to a saved model, with nothing cached. */
  async time(data: string) {
    const cache = process.env.TUNEMAP_CACHE;
    process.env.TUNEMAP_CACHE = folderWith();
    const input = {
      folder: join(data, 'arctic'),
      out: join(folderWith(), 'model.json'),
      encoders: [...trainOptions.encoders.default],
      holdOut: 0,
    };
    const { seconds } = await timed(() => runJob(environment, 'word-prosody.train', input));
    console.log(`Both stages and the baseline: ${seconds.toFixed(1)} s`);
    if (cache) process.env.TUNEMAP_CACHE = cache;
    else delete process.env.TUNEMAP_CACHE;
  },
};
