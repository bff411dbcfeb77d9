import { mean, sum } from 'd3-array';
import type { ModelledSentence } from './models/apply';
import type { System } from './settings';
import { phonePositions, semitonesAt } from './speech/prosody';

export interface ProsodyErrors {
  /** Over the voiced frames, with each phone at its natural length. */
  f0RmseSemitones: number;
  /** Over the phones. */
  durationRmseSeconds: number;
}

export interface ContextEvaluation extends Record<System, ProsodyErrors> {
  sentences: number;
  words: number;
  /** The share of the way from the baseline's error to the oracle's that prediction goes. */
  gapClosed: { f0: number; duration: number };
}

export function evaluateSentences(sentences: readonly ModelledSentence[]): ContextEvaluation {
  const [baseline, predicted, oracle] = [
    errorsOf(sentences, 'baseline'),
    errorsOf(sentences, 'predicted'),
    errorsOf(sentences, 'oracle'),
  ];
  const closed = (key: keyof ProsodyErrors): number =>
    (baseline[key] - predicted[key]) / (baseline[key] - oracle[key]);
  return {
    sentences: sentences.length,
    words: sum(sentences, ({ words }) => words.length),
    baseline,
    predicted,
    oracle,
    gapClosed: { f0: closed('f0RmseSemitones'), duration: closed('durationRmseSeconds') },
  };
}

function errorsOf(sentences: readonly ModelledSentence[], system: System): ProsodyErrors {
  const pitchErrors = sentences.flatMap((sentence) => {
    const { track, semitones } = sentence.contour;
    return Array.from(
      phonePositions(sentence, track),
      (position, frame) => semitonesAt(sentence.systems[system], position) - semitones[frame],
    );
  });
  const durationErrors = sentences.flatMap(({ prosody, systems }) =>
    Array.from(prosody.seconds, (seconds, phone) => systems[system].seconds[phone] - seconds),
  );
  return {
    f0RmseSemitones: rootMeanSquare(pitchErrors),
    durationRmseSeconds: rootMeanSquare(durationErrors),
  };
}

/** Skips NaN, which marks the frames that are unvoiced or in a pause. */
function rootMeanSquare(errors: number[]): number {
  return Math.sqrt(mean(errors, (error) => error * error) ?? NaN);
}
