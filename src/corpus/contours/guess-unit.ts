import { median, mode } from 'd3-array';
import { raggedCount, raggedRow, type Ragged } from '../../numeric/ragged';
import { isGapCode, isPossible, possibleValues, type ContourUnit } from './pitch-scale';

const valuesSampled = 10_000;
/** Hardly a voice is lower, and semitones, ERB and z-scores are hardly higher. */
const lowestVoiceHz = 30;
/** A file with `f0_ref` is normalised, unless at least this many rows lie this near to it as Hz. */
const fewestRowsToTell = 10;
const nearOctaves = 0.25;
/** 45 to 480 Hz in semitones above 1 Hz. A real voice in Hz leaves this band within a few hundred values. */
const semitonesFromOneHz = { lowest: 66, highest: 107, fewestValues: 200 };

/**
 * The unit, where the values make it plain: Hz, or ProsoBeast's scale. Semitones, ERB and z-scores are all small
 * numbers, and cannot be told apart. `referenceHz` has each row's `f0_ref`, or NaN.
 */
export function guessUnit(lists: Ragged, referenceHz: Float32Array = new Float32Array()): ContourUnit {
  const step = Math.ceil(lists.values.length / valuesSampled) || 1;
  const rows = Array.from({ length: Math.ceil(raggedCount(lists) / step) }, (_, index) => index * step);
  const values = Float32Array.from(rows.flatMap((row) => [...raggedRow(lists, row)]))
    .filter((value) => !Number.isNaN(value))
    .sort();
  const voiced = voicedIfHz(values);

  if (referenceHz.some((hertz) => hertz > 0)) {
    if (!voiced) return 'normalised';
    // Normalised rows that are all high, such as one level tone, look like Hz but lie far from their `f0_ref`.
    const ratios = rows
      .map((row) => (median(raggedRow(lists, row).filter((value) => value > 0)) ?? NaN) / referenceHz[row])
      .filter((ratio) => ratio > 0);
    const fits = ratios.length >= fewestRowsToTell && Math.abs(Math.log2(median(ratios) ?? 1)) < nearOctaves;
    return fits ? 'hz' : 'normalised';
  }
  if (values.length === 0) return 'normalised';
  if (!voiced) return looksNormalised(values) ? 'normalised' : 'unknown';
  const { lowest, highest, fewestValues } = semitonesFromOneHz;
  const mayBeSemitones =
    voiced.length >= fewestValues && at(voiced, 0.02) > lowest && at(voiced, 0.99) < highest;
  return mayBeSemitones ? 'unknown' : 'hz';
}

/** The sorted values without gaps, if they could be Hz. */
function voicedIfHz(sorted: Float32Array): Float32Array | undefined {
  const values = sorted.filter((value) => value !== 0 && value !== -1 && !isCode(value));
  const low = values.filter((value) => value < lowestVoiceHz);
  const high = values.subarray(low.length);
  // One low number that keeps coming back is somebody's own code for a gap.
  const commonest = mode(low);
  const repeats = low.filter((value) => value === commonest).length;
  const strays = repeats >= 3 ? low.length - repeats : low.length;
  return high.length > 50 * strays && at(high, 0.5) < 1000 ? high : undefined;
}

/** Such as -999 or 9999. */
function isCode(value: number): boolean {
  return Number.isInteger(value) && !isPossible(value, ...possibleValues.hz) && isGapCode(value, 'unknown');
}

/** Around zero, and spread more widely than semitones could be, but less than cents. */
function looksNormalised(sorted: Float32Array): boolean {
  const values = sorted.filter((value) => Math.abs(value) !== 99 && isPossible(value, -5000, 5000));
  const size = at(values.map(Math.abs).sort(), 0.9);
  const isWide = at(values, 0.98) - at(values, 0.02) > 48 || (at(values, 0.05) < -1 && size >= 20);
  return isWide && size <= 320 && at(values, 0.2) < lowestVoiceHz;
}

function at(sorted: Float32Array, share: number): number {
  return sorted[Math.round(share * (sorted.length - 1))] ?? NaN;
}
