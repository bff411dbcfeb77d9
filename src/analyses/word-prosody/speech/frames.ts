import { mean } from 'd3-array';
import { lengthOf } from '../../../corpus/keys/stretches';
import type { Sound } from '../../../formats/audio/sound';
import { middleOf } from '../../../formats/praat/textgrid';
import { matrixRow } from '../../../numeric/matrix';
import { raggedFrom, type Ragged } from '../../../numeric/ragged';
import { fillGaps } from '../../../numeric/series';
import { logMelSpectra } from '../../../signal/mfcc';
import { spectrogram, speechFraming } from '../../../signal/spectrum';
import { divide, longestPauseSeconds, meanWithin, type Contour } from './prosody';
import { positionIn, type Sentence } from './sentences';

const frameSeconds = 0.02;
/** A word that the aligner has stretched over a long silence gets longer frames. */
const mostFrames = 100;
/** Too few to tell phones well, and enough for vocal effort. */
const melBands = 6;
export const placeColumns = 4;
/** Pitch, voicing, level, the phone's length and the following pause come first. */
export const frameColumns = 5 + placeColumns + melBands;

/** A share of the way through a word's phones, as cosines. The encoder and the decoder both go by these. */
export function placeInWord(share: number): number[] {
  return Array.from({ length: placeColumns }, (_, order) => Math.cos(Math.PI * (order + 1) * share));
}

/** For each word, the frames that the reference encoder reads. `sound` is the sentence's. */
export function framesOf(sentence: Sentence, sound: Sound, { track, semitones, levelsDb }: Contour): Ragged {
  const filled = fillGaps(semitones);
  const meanDb = mean(sentence.words, (word) => meanWithin(levelsDb, track, word)) ?? 0;
  const mel = logMelSpectra(spectrogram(sound), { bands: melBands });
  const spectrumAt = (seconds: number): Float32Array => {
    const row = Math.round((seconds - sentence.startSeconds) / speechFraming.stepSeconds);
    const bands = matrixRow(mel, Math.min(row, mel.rows - 1));
    const level = mean(bands) ?? 0;
    return bands.map((band) => band - level);
  };

  return raggedFrom(
    sentence.words.map((word, index) => {
      const pauseSeconds = Math.max(0, (sentence.words[index + 1]?.startSeconds ?? 0) - word.endSeconds);
      const count = Math.min(Math.ceil(lengthOf(word) / frameSeconds), mostFrames);
      return divide(word, count).flatMap((frame) => {
        const seconds = middleOf(frame);
        const position = positionIn(word, seconds);
        return [
          meanWithin(filled, track, frame),
          meanWithin(track.voicing, track, frame),
          meanWithin(levelsDb, track, frame) - meanDb,
          Math.log(lengthOf(word.phones[Math.floor(position)])),
          Math.sqrt(Math.min(pauseSeconds, longestPauseSeconds)),
          ...placeInWord(position / word.phones.length),
          ...spectrumAt(seconds),
        ];
      });
    }),
  );
}
