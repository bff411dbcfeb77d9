// The jobs on a row of a corpus of words. The corpus holds the embeddings, so they need no text encoder.
import { InputError } from '../../base/errors';
import type { JobContext } from '../../base/job';
import { describeRow, loadCorpus, rowKey, type Corpus, type CorpusSource } from '../../corpus/table/corpus';
import { RecordingIndex } from '../../corpus/recordings/recording-index';
import { asWritten } from '../../corpus/keys/stretches';
import { withSpeech } from '../../signal/channels/read';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { parseNumberList } from '../../formats/number-list';
import { middleOf } from '../../formats/praat/textgrid';
import { matrixFromRows } from '../../numeric/matrix';
import { frameTime, sliceTrack } from '../../signal/pitch/track';
import { trackRowClip } from '../../speech/clip-track';
import { findTierSource, readTiers } from '../../speech/tiers';
import { renderVersions, withMargins, type Renderable } from './impose';
import { modelOfCorpus } from './model-link';
import { predictWithSystems } from './models/apply';
import { embeddingSize } from './models/autoencoder';
import { ProsodyCoder } from './models/model';
import type { Version } from './settings';
import { contourOf, measureProsody, phonePositions, semitonesAt, type Contour } from './speech/prosody';
import { splitSentences, textOf, wordsOf, type Sentence } from './speech/sentences';

export interface RowRequest {
  corpus: CorpusSource;
  row: number;
}

/** A sentence's pitch at the times at which it was spoken. NaN where there is none. */
export interface SentenceDrawing {
  words: (Stretch & { label: string })[];
  seconds: Float32Array;
  referenceHz: number;
  spokenSemitones: Float32Array;
  predictedSemitones: Float32Array;
}

export interface SentenceSounds {
  /** Its file and stretch. */
  name: string;
  text: string;
  sounds: Record<Version, Sound>;
}

export async function drawSentence(request: RowRequest, context: JobContext): Promise<SentenceDrawing> {
  const sentence = await sentenceOfRow(request, context);
  const { track, semitones } = sentence.contour;
  return {
    words: sentence.words.map(({ startSeconds, endSeconds, label }) => ({ startSeconds, endSeconds, label })),
    seconds: semitones.map((_, frame) => frameTime(track, frame)),
    referenceHz: sentence.referenceHz,
    spokenSemitones: semitones,
    predictedSemitones: phonePositions(sentence, track).map((position) =>
      semitonesAt(sentence.systems.predicted, position),
    ),
  };
}

export async function renderSentence(request: RowRequest, context: JobContext): Promise<SentenceSounds> {
  const sentence = await sentenceOfRow(request, context);
  const sounds = await withSpeech(
    context.files,
    { path: sentence.audio, channel: sentence.channel },
    (recording) => renderVersions(sentence, recording),
  );
  return {
    name: describeRow(sentence.file, asWritten(sentence)),
    text: textOf(sentence),
    sounds,
  };
}

async function sentenceOfRow(
  { corpus: source, row }: RowRequest,
  { files }: JobContext,
): Promise<Renderable & { contour: Contour; file: string; audio: string; channel?: number }> {
  const corpus = await loadCorpus(files, source);
  const file = corpus.files[row];
  const index = await RecordingIndex.ofCorpus(files, source.path);
  const seconds = middleOf(corpus.stretch(row) ?? { startSeconds: NaN, endSeconds: NaN });
  const sentence = splitSentences(wordsOf(await readTiers(files, await findTierSource(index, file)))).find(
    ({ startSeconds, endSeconds }) => startSeconds <= seconds && seconds <= endSeconds,
  );
  if (!sentence) throw outOfDate(file);
  const embeddings = {
    spoken: storedEmbeddings(corpus, file, sentence, 'embedding'),
    predicted: storedEmbeddings(corpus, file, sentence, 'embedding_predicted'),
  };
  const model = await modelOfCorpus(files, source.path);
  const systems = predictWithSystems(new ProsodyCoder(model), sentence, embeddings);

  const audio = await index.require(file);
  const clip = withMargins(sentence);
  const channel = corpus.channel(row);
  const sound = await withSpeech(files, { path: audio, channel }, (recording) => recording.read(clip));
  const track = await trackRowClip({ corpus, row, index }, sound, clip.startSeconds);
  const referenceHz = corpus.table.number(row, corpus.table.require('f0_ref'));
  if (!(referenceHz > 0)) throw outOfDate(file);
  const contour = contourOf(sliceTrack(track, sentence), referenceHz);
  return {
    ...sentence,
    file,
    audio,
    channel,
    referenceHz,
    contour,
    prosody: measureProsody(sentence, contour),
    systems,
  };
}

function storedEmbeddings(corpus: Corpus, file: string, { words }: Sentence, column: string) {
  return matrixFromRows(
    words.map((word) => {
      const row = corpus.rowOf(rowKey(file, asWritten(word)));
      const values =
        row === undefined ? [] : parseNumberList(corpus.table.cell(row, corpus.table.require(column)));
      if (values.length !== embeddingSize || !values.every(Number.isFinite)) throw outOfDate(file);
      return values;
    }),
  );
}

function outOfDate(file: string): InputError {
  return new InputError(
    `The rows of ${file} no longer match its TextGrid. Model its prosody again, which keeps the labels.`,
  );
}
