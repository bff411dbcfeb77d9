import { range, sum } from 'd3-array';
import {
  bootstrapEstimate,
  drawCounts,
  resampleCount,
  type Interval,
} from '../../learn/evaluation/intervals';
import { createRandom } from '../../numeric/random';
import type { ModelledSentence } from './models/apply';
import { fewestSentencesToResample, systems, type System } from './settings';
import { phonePositions, semitonesAt } from './speech/prosody';

export interface ProsodyErrors<Value = number> {
  /** Over the voiced frames, with each phone at its natural length. */
  f0RmseSemitones: Value;
  /** Over the phones. */
  durationRmseSeconds: Value;
}

interface Scores<Value> extends Record<System, ProsodyErrors<Value>> {
  /** The share of the way from the baseline's error to the oracle's that prediction goes. */
  gapClosed: { f0: Value; duration: Value };
}

export interface ContextEvaluation extends Scores<number> {
  sentences: number;
  words: number;
  /** From resampling the sentences. */
  intervals: Scores<Interval | undefined>;
}

type Errors = Record<System, ProsodyErrors>;

interface SquaredErrors {
  total: number;
  count: number;
}

export function evaluateSentences(sentences: readonly ModelledSentence[]): ContextEvaluation {
  const squares = bySystem((system) => sentences.map((sentence) => squaredErrorsOf(sentence, system)));
  const errorsWith = (weights: number[]): Errors =>
    bySystem((system) => {
      const rootMeanSquare = (key: keyof ProsodyErrors): number =>
        Math.sqrt(
          sum(squares[system], (own, at) => weights[at] * own[key].total) /
            sum(squares[system], (own, at) => weights[at] * own[key].count),
        );
      return {
        f0RmseSemitones: rootMeanSquare('f0RmseSemitones'),
        durationRmseSeconds: rootMeanSquare('durationRmseSeconds'),
      };
    });
  const random = createRandom(0);
  const whole = errorsWith(sentences.map(() => 1));
  const resamples = range(sentences.length < fewestSentencesToResample ? 0 : resampleCount).map(() =>
    errorsWith(drawCounts(sentences.length, random)),
  );
  return {
    sentences: sentences.length,
    words: sum(sentences, ({ words }) => words.length),
    ...scoresOf((statistic) => statistic(whole)),
    intervals: scoresOf((statistic) => bootstrapEstimate(whole, resamples, statistic).interval),
  };
}

function scoresOf<Value>(measure: (statistic: (errors: Errors) => number) => Value): Scores<Value> {
  const closed = (key: keyof ProsodyErrors): Value =>
    measure(
      ({ baseline, predicted, oracle }) => (baseline[key] - predicted[key]) / (baseline[key] - oracle[key]),
    );
  return {
    ...bySystem((system) => ({
      f0RmseSemitones: measure((errors) => errors[system].f0RmseSemitones),
      durationRmseSeconds: measure((errors) => errors[system].durationRmseSeconds),
    })),
    gapClosed: { f0: closed('f0RmseSemitones'), duration: closed('durationRmseSeconds') },
  };
}

function bySystem<Value>(valueOf: (system: System) => Value): Record<System, Value> {
  return Object.fromEntries(systems.map((system) => [system, valueOf(system)])) as Record<System, Value>;
}

function squaredErrorsOf(sentence: ModelledSentence, system: System): ProsodyErrors<SquaredErrors> {
  const { track, semitones } = sentence.contour;
  const spoken = sentence.systems[system];
  return {
    f0RmseSemitones: squaresOf(
      Array.from(
        phonePositions(sentence, track),
        (position, frame) => semitonesAt(spoken, position) - semitones[frame],
      ),
    ),
    durationRmseSeconds: squaresOf(
      Array.from(sentence.prosody.seconds, (seconds, phone) => spoken.seconds[phone] - seconds),
    ),
  };
}

/** Skips NaN, which marks the frames that are unvoiced or in a pause. */
function squaresOf(errors: number[]): SquaredErrors {
  const known = errors.filter((error) => !Number.isNaN(error));
  return { total: sum(known, (error) => error * error), count: known.length };
}
