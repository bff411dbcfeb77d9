import { median } from 'd3-array';
import { toHertz } from '../../corpus/contours/pitch-scale';
import type { Sound } from '../../formats/audio/sound';
import { parseDecimal } from '../../formats/numbers';
import { raggedRow } from '../../numeric/ragged';
import { clamp } from '../../numeric/scalar';
import { valueAt } from '../../numeric/series';
import { hum } from '../../signal/pitch/hum';
import { column, contours, corpus } from '../state/corpus';

/** For a row that does not tell its own. */
const usual = { referenceHz: 160, seconds: 0.9 };
const highestSemitones = 18;
const [shortestSeconds, longestSeconds] = [0.15, 5];

/** A row's stored contour as a sound. */
export function hummedRow(row: number): Sound {
  const semitones = raggedRow(contours.peek(), row);
  // Semitones may be measured from far below any voice, such as from 1 Hz.
  const middle = median(semitones) ?? 0;
  const referenceHz =
    corpus.peek()?.contours.referenceHz[row] ||
    toHertz(middle > highestSemitones ? -middle : 0, usual.referenceHz);
  const [start, end] = ['start', 'end'].map((name) => parseDecimal(column(name)[row], ';'));
  const endSeconds = clamp(end - start || usual.seconds, shortestSeconds, longestSeconds);
  const pitchAt = (seconds: number): number =>
    toHertz(valueAt(semitones, (seconds / endSeconds) * (semitones.length - 1)), referenceHz);
  return hum(pitchAt, { startSeconds: 0, endSeconds });
}
