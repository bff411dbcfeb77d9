import { posix } from 'node:path';
import { deviation, group, median } from 'd3-array';
import { InputError } from '../../../base/errors';
import type { JobContext } from '../../../base/job';
import { defineTask, runAll } from '../../../base/pool';
import { listRecordings, speakerFinder } from '../../../corpus/recordings/recording-index';
import { withRecording } from '../../../formats/audio/read';
import { readTextGrid } from '../../../formats/praat/read-textgrid';
import type { Ragged } from '../../../numeric/ragged';
import {
  orReason,
  trackRecordings,
  type PitchSource,
  type Tracked,
  type Untracked,
} from '../../../signal/pitch/recordings';
import { sliceTrack } from '../../../signal/pitch/track';
import { trackClip } from './clip-track';
import { framesOf } from './frames';
import { contourOf, measureProsody, type Contour, type Prosody } from './prosody';
import { splitSentences, wordsOf, type Sentence, type Word } from './sentences';
import { findTranscripts, spellAsWritten } from './transcripts';

export interface SpeechSource {
  folder: string;
  /** A pattern for file names. Without it, each folder of recordings is one speaker. */
  speaker?: string;
}

interface Recording {
  file: string;
  audio: string;
  speaker: string;
}

interface AlignedRecording {
  recording: Recording;
  words: Word[];
  praatFiles: Pick<PitchSource, 'pitch' | 'pitchTier'>;
}

export interface SpokenSentence extends Sentence, Recording {
  referenceHz: number;
  contour: Contour;
  prosody: Prosody;
  frames: Ragged;
}

export interface Speech {
  /** In the order of their files, with numbers counted as numbers. */
  sentences: SpokenSentence[];
  /** What was left out or looks wrong, for the user. */
  notes: string[];
}

/** Aligners round the last boundary. */
const overrunSeconds = 0.1;
/** One speaker's recordings differ in median pitch by about 1.5 semitones, a mixed group's by 5. */
const mixedVoicesSemitones = 3.5;

export async function readSpeech(
  source: SpeechSource,
  context: JobContext<never>,
  onProgress: (fraction: number) => void,
): Promise<Speech> {
  const { aligned, notes } = await readAlignments(source, context);
  // To the tracker, recordings with no speaker's name are each another's.
  const sources = aligned.map(({ recording: { audio, speaker }, praatFiles }) => ({
    ...praatFiles,
    audio,
    speaker: speaker || '.',
  }));
  const tracks = await trackRecordings(sources, context, (fraction) => onProgress(0.7 * fraction));
  const results = await runAll(
    context.pool,
    measureRecording,
    aligned.map((recording, index) => ({ ...recording, tracked: tracks[index] })),
    (fraction) => onProgress(0.7 + 0.3 * fraction),
  );
  const sentences = results.flatMap((result, index) => {
    if ('reason' in result) notes.push(`${aligned[index].recording.file} is left out. ${result.reason}`);
    return 'reason' in result ? [] : result;
  });
  if (sentences.length === 0) {
    throw new InputError(
      `${source.folder} holds no recording with a TextGrid of words. ${notes[0] ?? ''}`.trim(),
    );
  }
  if (!source.speaker && hasMixedVoices(sentences)) {
    notes.push(
      'The recordings of one folder differ in pitch as several speakers do. Give a speaker pattern.',
    );
  }
  return { sentences, notes };
}

async function readAlignments({ folder, speaker }: SpeechSource, { files }: JobContext<never>) {
  const speakerOf = speakerFinder(speaker);
  const transcriptOf = await findTranscripts(files, folder);
  const inOrder = new Intl.Collator('en', { numeric: true });
  const recordings = (await listRecordings(files, folder)).sort((a, b) => inOrder.compare(a.file, b.file));
  const folders = new Set(recordings.flatMap(({ file, audio }) => (audio ? posix.dirname(file) : [])));
  const folderOf = (file: string): string => (folders.size > 1 ? posix.dirname(file) : '');
  const aligned: AlignedRecording[] = [];
  const notes: string[] = [];
  const untranscribed: string[] = [];
  for (const recording of recordings) {
    const { file, audio, textGrid, pitch, pitchTier, problem } = recording;
    const refusal = await orReason(async () => {
      if (!audio || !textGrid) throw new InputError(problem ?? `It has no ${audio ? 'TextGrid' : 'sound'}.`);
      const who = speaker ? speakerOf(file) : folderOf(file);
      if (who === undefined) throw new InputError('The speaker pattern does not match its name.');
      const words = wordsOf(await readTextGrid(files, textGrid));
      const spellings = spellAsWritten(
        words.map(({ label }) => label),
        (await transcriptOf(recording)) ?? '',
      );
      if (!spellings) untranscribed.push(file);
      spellings?.forEach((spelling, index) => (words[index].spelling = spelling));
      aligned.push({ recording: { file, audio, speaker: who }, words, praatFiles: { pitch, pitchTier } });
    });
    if (refusal) notes.push(`${file} is left out. ${refusal.reason}`);
  }
  if (untranscribed.length > 0) {
    notes.push(
      `No matching transcript, and so no punctuation, for ${untranscribed.length} of ${aligned.length} recordings, such as ${untranscribed[0]}.`,
    );
  }
  return { aligned, notes };
}

const measureRecording = defineTask(
  'word-prosody.measure',
  (
    { recording, words, praatFiles, tracked }: AlignedRecording & { tracked: Tracked | Untracked },
    { files },
  ) =>
    'reason' in tracked
      ? tracked
      : orReason(() =>
          withRecording(files, recording.audio, async (audio) => {
            const last = words[words.length - 1];
            if (
              last.endSeconds > audio.durationSeconds + overrunSeconds ||
              last.startSeconds >= audio.durationSeconds
            ) {
              throw new InputError('Its TextGrid has words after the end of the sound.');
            }
            const { referenceHz } = tracked.voice;
            const spoken: SpokenSentence[] = [];
            for (const sentence of splitSentences(words)) {
              const sound = await audio.read(sentence);
              const track =
                (praatFiles.pitch ?? praatFiles.pitchTier)
                  ? trackClip(sound, sentence.startSeconds, tracked.track)
                  : tracked.track;
              const contour = contourOf(sliceTrack(track, sentence), referenceHz);
              if (contour.semitones.every(Number.isNaN)) continue;
              const frames = framesOf(sentence, sound, contour);
              spoken.push({
                ...recording,
                ...sentence,
                referenceHz,
                contour,
                frames,
                prosody: measureProsody(sentence, contour),
              });
            }
            if (spoken.length === 0) throw new InputError('None of its words is voiced.');
            return spoken;
          }),
        ),
);

function hasMixedVoices(sentences: SpokenSentence[]): boolean {
  return [...group(sentences, ({ speaker }) => speaker).values()].some(
    (own) => (deviation(own, ({ prosody }) => median(prosody.semitones)) ?? 0) > mixedVoicesSemitones,
  );
}
