import { deviation, range } from 'd3-array';
import { matrixFromRows, matrixRow, type Matrix } from '../../../numeric/matrix';
import { longestPauseSeconds, pointsPerPhone, type Prosody } from '../speech/prosody';

// A phone's prosody as a row for the decoder to learn. The units set how much each error costs.
// Times go in as square roots: logarithms would neglect long phones, and seconds short ones.

export const targetColumns = pointsPerPhone + 3;
/** Of the corpus's deviation, since one speaker's range can be twice another's. */
const pitchUnitShare = 0.5;
const unitDb = 12;
const unitRootSeconds = 0.045;
const unitRootPauseSeconds = 0.25;
const typicalRootSeconds = 0.28;
/** A longer phone is a slip of the aligner. */
const [shortestSeconds, longestSeconds] = [0.015, 1];
/** The mean of a pause and no pause is a short one, which nobody makes. */
const shortestPauseSeconds = 0.05;

export function pitchUnitOf(prosodies: readonly Prosody[]): number {
  return pitchUnitShare * Math.max(1, deviation(prosodies.flatMap(({ semitones }) => [...semitones])) ?? 0);
}

export function targetsOf(
  { semitones, levelsDb, seconds, pauseSeconds }: Prosody,
  unitSemitones: number,
): Matrix {
  return matrixFromRows(
    Array.from(seconds, (length, phone) => [
      ...range(pointsPerPhone).map((point) => semitones[phone * pointsPerPhone + point] / unitSemitones),
      levelsDb[phone] / unitDb,
      (Math.sqrt(Math.min(length, longestSeconds)) - typicalRootSeconds) / unitRootSeconds,
      Math.sqrt(Math.min(pauseSeconds[phone], longestPauseSeconds)) / unitRootPauseSeconds,
    ]),
  );
}

/** `words` gives the word of each phone. */
export function prosodyOf(output: Matrix, words: readonly number[], unitSemitones: number): Prosody {
  const rows = range(output.rows).map((phone) => matrixRow(output, phone));
  const square = (root: number): number => Math.max(0, root) ** 2;
  return {
    semitones: Float32Array.from(
      rows.flatMap((row) => [...row.subarray(0, pointsPerPhone)]),
      (value) => value * unitSemitones,
    ),
    levelsDb: Float32Array.from(rows, (row) => row[pointsPerPhone] * unitDb),
    seconds: Float32Array.from(rows, (row) =>
      Math.max(shortestSeconds, square(row[pointsPerPhone + 1] * unitRootSeconds + typicalRootSeconds)),
    ),
    pauseSeconds: Float32Array.from(rows, (row, phone) => {
      if (!(words[phone + 1] > words[phone])) return NaN;
      const pause = square(row[pointsPerPhone + 2] * unitRootPauseSeconds);
      return pause < shortestPauseSeconds ? 0 : pause;
    }),
  };
}
