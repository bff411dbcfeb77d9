import { InputError } from '../../../base/errors';
import type { JobContext } from '../../../base/job';
import { defineTask } from '../../../base/pool';
import { asWritten } from '../../../corpus/keys/stretches';
import type { Ragged } from '../../../numeric/ragged';
import { withSpeech } from '../../../signal/channels/read';
import { sliceTrack, type PitchTrack } from '../../../signal/pitch/track';
import { trackClip } from '../../../speech/clip-track';
import type { SpeechFolder } from '../../../speech/folder';
import { mapParts, readSpeech, type Part } from '../../../speech/read';
import { checkTiers, type TierPlan } from '../../../speech/rows/tiers';
import { turnsInTiers } from '../../../speech/speakers/turns';
import { readTiers } from '../../../speech/tiers';
import { planRecordings, type Unit } from '../../../speech/units';
import { framesOf } from './frames';
import { contourOf, measureProsody, type Contour, type Prosody } from './prosody';
import { splitSentences, wordsOf, wordTierOf, type Sentence, type Word } from './sentences';
import { findTranscripts, spellAsWritten } from './transcripts';

export interface SpokenSentence extends Sentence {
  file: string;
  audio: string;
  channel?: number;
  speaker: string;
  referenceHz: number;
  /** Where each of its words belongs in a corpus. */
  units: Unit[];
  contour: Contour;
  prosody: Prosody;
  frames: Ragged;
}

export interface SpokenSentences {
  /** In the order of their files, with numbers counted as numbers. */
  sentences: SpokenSentence[];
  /** The part of the speech that each is from. */
  parts: Part[];
  /** Those of the words. */
  tiers?: string[];
  /** What was guessed or left out, for the user. */
  notes: string[];
}

interface WordPlan extends TierPlan {
  audio: string;
  units: (Unit & { word: Word })[];
}

interface Utterance extends Pick<SpokenSentence, 'file' | 'audio' | 'channel' | 'speaker' | 'referenceHz'> {
  units: WordPlan['units'];
  track: PitchTrack;
  isFromPraat: boolean;
}

/** The column of a corpus of words that holds their labels in the TextGrid. */
export const wordColumn = 'word';
/** Aligners round the last boundary. */
const overrunSeconds = 0.1;

/** `speaker` is a pattern, `one` or `each`. Without it, the speakers are the corpus's, or are guessed. */
export async function readSentences(
  folder: SpeechFolder,
  speaker: string | undefined,
  context: JobContext,
  onProgress: (fraction: number) => void,
): Promise<SpokenSentences> {
  const { plans, skipped, untranscribed } = await planWords(folder, context);
  const tiers = checkTiers(folder, plans, { textColumn: wordColumn, isChoiceNew: false });
  const speech = await readSpeech(
    folder,
    plans,
    { speakers: { given: speaker, stored: folder.settings.speaker }, textColumn: wordColumn },
    { ...context, progress: (fraction) => onProgress(0.7 * fraction) },
  );
  let done = 0;
  const spoken = await mapParts(speech, async (part) => {
    const { recording, plan, voice, units } = part;
    const measured = await context.pool.run(measureUtterance, {
      file: recording.file,
      audio: plan.audio,
      channel: units[0].channel,
      speaker: part.speaker,
      referenceHz: voice.referenceHz,
      units,
      track: await part.track(),
      isFromPraat: (recording.pitch ?? recording.pitchTier) !== undefined,
    });
    onProgress(0.7 + (0.3 * ++done) / speech.parts.length);
    return measured.map((sentence) => ({ sentence, part }));
  });
  const notes = [...skipped, ...speech.skipped].map(({ file, reason }) => `${file} is left out. ${reason}`);
  if (spoken.length === 0)
    throw new InputError(
      `${folder.path} holds no recording with a TextGrid of words. ${notes[0] ?? ''}`.trim(),
    );
  if (untranscribed.length > 0) {
    notes.push(
      `No matching transcript, and so no punctuation, for ${untranscribed.length} of ${plans.length} recordings, such as ${untranscribed[0]}.`,
    );
  }
  const inOrder = new Intl.Collator('en', { numeric: true });
  spoken.sort(
    ({ sentence: a }, { sentence: b }) => inOrder.compare(a.file, b.file) || a.startSeconds - b.startSeconds,
  );
  return {
    sentences: spoken.map(({ sentence }) => sentence),
    parts: spoken.map(({ part }) => part),
    tiers,
    notes: [...notes, ...speech.notes],
  };
}

async function planWords(folder: SpeechFolder, context: JobContext) {
  const transcriptOf = await findTranscripts(context.files, folder.path);
  const untranscribed: string[] = [];
  const planned = await planRecordings(
    folder.recordings,
    async (recording): Promise<WordPlan> => {
      const { file, audio } = recording;
      if (!audio) throw new InputError(recording.problem ?? 'It has no sound.');
      const grid = await readTiers(context.files, recording);
      const words = wordsOf(grid);
      const spellings = spellAsWritten(
        words.map(({ label }) => label),
        (await transcriptOf(recording)) ?? '',
      );
      if (!spellings) untranscribed.push(file);
      spellings?.forEach((spelling, index) => (words[index].spelling = spelling));
      const units = words.map((word) => ({ word, stretch: asWritten(word), text: word.label }));
      return { recording, audio, units, tier: wordTierOf(grid), turns: turnsInTiers(grid) };
    },
    context,
  );
  return { ...planned, untranscribed };
}

const measureUtterance = defineTask(
  'word-prosody.measure',
  ({ units, track: whole, isFromPraat, ...shared }: Utterance, { files }) =>
    withSpeech(files, { path: shared.audio, channel: shared.channel }, async (audio) => {
      const { word: last } = units[units.length - 1];
      if (
        last.endSeconds > audio.durationSeconds + overrunSeconds ||
        last.startSeconds >= audio.durationSeconds
      )
        throw new InputError('Its TextGrid has words after the end of the sound.');
      const unitOf = new Map(units.map(({ word, ...unit }) => [word, unit]));
      const spoken: SpokenSentence[] = [];
      for (const sentence of splitSentences([...unitOf.keys()])) {
        const sound = await audio.read(sentence);
        const track = isFromPraat ? trackClip(sound, sentence.startSeconds, whole) : whole;
        const contour = contourOf(sliceTrack(track, sentence), shared.referenceHz);
        if (contour.semitones.every(Number.isNaN)) continue;
        spoken.push({
          ...shared,
          ...sentence,
          units: sentence.words.flatMap((word) => unitOf.get(word) ?? []),
          contour,
          frames: framesOf(sentence, sound, contour),
          prosody: measureProsody(sentence, contour),
        });
      }
      if (spoken.length === 0) throw new InputError('None of its words is voiced.');
      return spoken;
    }),
);
