// The jobs on a folder of aligned speech.
import { join } from 'node:path';
import { group } from 'd3-array';
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import type { Settled } from '../../base/options';
import { defineTask, runAll } from '../../base/pool';
import { splitName } from '../../corpus/recordings/names';
import { rememberRendered } from '../../corpus/recordings/sources';
import { withSpeech } from '../../signal/channels/read';
import { formatWav } from '../../formats/audio/write';
import { formatModel, modelOutput, openModel, parseModel, type ModelFile } from '../../learn/model';
import type { SpeechFolder } from '../../speech/folder';
import { evaluateSentences, type ContextEvaluation } from './evaluation';
import { renderVersions } from './impose';
import { applyModel, type ModelledSentence } from './models/apply';
import { contextModelSchema, type ContextModel } from './models/model';
import { symbolsOf } from './models/phone-inputs';
import { dealFolds, hashOfSentences, trainFirstStage, trainSecondStage } from './models/train';
import type { predictOptions, renderOptions, trainOptions } from './options';
import { versions } from './settings';
import { readSentences, type SpokenSentences } from './speech/read';
import { encodeText } from './text/encode';
import { openWordFolder, writeWordCorpus } from './word-corpus';

interface SpeechSource {
  folder: string;
}

type Training = SpeechSource & Omit<Settled<typeof trainOptions>, 'out'>;
type Applying = SpeechSource & Omit<Settled<typeof predictOptions>, 'out'>;

interface Modelled extends SpokenSentences {
  model: ContextModel;
  sentences: ModelledSentence[];
}

export interface ContextReport {
  /** Undefined if the model has learnt from every sentence. */
  evaluation?: ContextEvaluation;
  notes: string[];
}

/** Also makes the corpus of words, if `corpus` names one. */
export async function train(
  input: Training & { out: string; corpus?: string },
  context: JobContext,
): Promise<ContextReport> {
  const { files, outputs } = context;
  await outputs.check([modelOutput(input.out)]);
  const folder = await openWordFolder(files, input.folder, input.corpus);
  const modelled = await learn(folder, input, context);
  const record = { seed: context.seed, madeFrom: modelled.madeFrom };
  const bytes = Buffer.from(formatModel('word-prosody', modelled.model, record));
  await outputs.write([{ ...modelOutput(input.out), content: bytes }]);
  const file = await openModel(files, { path: input.out, bytes }, 'word-prosody');
  return reportOn(
    modelled,
    await writeWordCorpus(files, folder, { ...modelled, file, speaker: input.speaker }),
  );
}

export async function predict(
  input: Applying & { out: string },
  context: JobContext,
): Promise<ContextReport> {
  const folder = await openWordFolder(context.files, input.folder, input.out);
  const modelled = await apply(folder, input, context);
  return reportOn(
    modelled,
    await writeWordCorpus(context.files, folder, { ...modelled, speaker: input.speaker }),
  );
}

export async function evaluate(
  input: Training | Applying,
  context: JobContext,
): Promise<Required<ContextReport>> {
  const folder = await openWordFolder(context.files, input.folder);
  const { evaluation, notes } = reportOn(
    await ('model' in input ? apply(folder, input, context) : learn(folder, input, context)),
  );
  if (!evaluation)
    throw new InputError(`The model has learnt from every sentence in ${input.folder}, so none can test it.`);
  return { evaluation, notes };
}

/** Writes `NAME.VERSION.wav` for each sentence, or each that is held out. */
export async function render(
  input: SpeechSource & Settled<typeof renderOptions>,
  context: JobContext,
): Promise<{ sentences: number; notes: string[] }> {
  const { sentences, notes } = await apply(await openWordFolder(context.files, input.folder), input, context);
  const named = [...group(sentences, ({ file }) => file)].flatMap(([file, parts]) =>
    parts.map((sentence, part) => ({
      sentence,
      stem: join(input.out, splitName(file).stem + (parts.length > 1 ? `.${part + 1}` : '')),
    })),
  );
  const chosen = named.filter(({ sentence }) => sentence.isHeldOut || !input.heldOut);
  await context.outputs.check(
    chosen.flatMap(({ stem }) => versions.map((version) => ({ path: pathOfVersion(stem, version) }))),
    { sources: sentences.map(({ audio }) => audio) },
  );
  const endings = versions.map((version) => pathOfVersion('', version));
  await rememberRendered(context.files, input.out, input.folder, endings);
  await runAll(context.pool, writeVersions, chosen, (fraction) =>
    context.progress(0.5 + fraction / 2, 'Resynthesising'),
  );
  return { sentences: chosen.length, notes };
}

const pathOfVersion = (stem: string, version: string): string => `${stem}.${version}.wav`;

const writeVersions = defineTask(
  'word-prosody.render',
  async ({ sentence, stem }: { sentence: ModelledSentence; stem: string }, { files, outputs }) => {
    const sounds = await withSpeech(files, { path: sentence.audio, channel: sentence.channel }, (recording) =>
      renderVersions(sentence, recording),
    );
    await outputs.write(
      versions.map((version) => ({
        path: pathOfVersion(stem, version),
        content: formatWav(sounds[version]),
      })),
    );
  },
);

async function learn(
  folder: SpeechFolder,
  input: Training,
  context: JobContext,
): Promise<Modelled & { madeFrom: string }> {
  const { sentences, ...read } = await readSentences(
    folder,
    input.speaker,
    context,
    stage(context, 0, 0.2, 'Measuring the speech'),
  );
  const folds = dealFolds(sentences, input.holdOut, context.seed);
  const text = await encodeText(sentences, input, context, stage(context, 0.2, 0.3, 'Reading the text'));
  const first = await trainFirstStage(
    sentences,
    folds,
    context,
    stage(context, 0.3, 0.6, 'Learning an embedding for each word'),
  );
  const model = await trainSecondStage(
    first,
    sentences,
    { text, encoders: input.encoders },
    context,
    stage(context, 0.6, 1, 'Learning to predict the embeddings'),
  );
  return {
    ...read,
    model,
    sentences: applyModel(model, sentences, text),
    madeFrom: hashOfSentences(sentences),
  };
}

async function apply(
  folder: SpeechFolder,
  input: Applying,
  context: JobContext,
): Promise<Modelled & { file: ModelFile }> {
  const file = await openModel(context.files, { path: input.model }, 'word-prosody');
  const model = parseModel(file, contextModelSchema);
  const { sentences, ...read } = await readSentences(
    folder,
    input.speaker,
    context,
    stage(context, 0, 0.4, 'Measuring the speech'),
  );
  const text = await encodeText(
    sentences,
    { ...input, encoders: model.encoders },
    context,
    stage(context, 0.4, 0.5, 'Reading the text'),
  );
  const unknown = symbolsOf(sentences).filter((symbol) => !model.symbols.includes(symbol));
  if (unknown.length > 0)
    read.notes.push(
      `The model has not met ${unknown.length} of these phones: ${unknown.slice(0, 10).join(' ')}`,
    );
  return { ...read, model, sentences: applyModel(model, sentences, text), file };
}

function reportOn({ sentences, notes }: Modelled, changes: string[] = []): ContextReport {
  const heldOut = sentences.filter(({ isHeldOut }) => isHeldOut);
  return {
    evaluation: heldOut.length > 0 ? evaluateSentences(heldOut) : undefined,
    notes: [...notes, ...changes],
  };
}

function stage(
  { progress }: JobContext,
  from: number,
  to: number,
  message: string,
): (fraction: number) => void {
  progress(from, message);
  return (fraction) => progress(from + fraction * (to - from), message);
}
