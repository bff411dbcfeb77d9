import { pairs } from 'd3-array';
import type { Sound } from '../../formats/audio/sound';
import { runningMean, runningMinimum } from '../../numeric/running';
import { powerFloor } from '../mfcc';
import { resample } from '../resample';
import { bandPowers, spectrogram, type Spectrogram } from '../spectrum';
import { glideMeasure, harmonicsOf, persistenceOf, rippleOf } from './ripple';

export const frameSeconds = 0.02;
/** A steady noise rises this far above its own minimum by chance. */
export const chanceRiseDb = 3;

/** The telephone band is enough, and makes the result the same for narrow and wide recordings. */
const rateHz = 8000;
const windowSeconds = 0.05;
const bandEdgesHz = [100, 300, 550, 900, 1400, 2200, 3400];
const floorSmoothingFrames = 2;
const floorReachFrames = 100;
/** 120 ms: most notes last longer, and most speech sounds do not. */
const persistenceLagFrames = 6;
const leastHarmonicFit = 0.33;
const largestPitchStep = 0.1;
const leastGlide = 0.04;

/** What tells speech from other sound, for frames centred at multiples of `frameSeconds`. */
export interface Cues {
  /** Relative to full scale. */
  levelDb: Float32Array;
  /** How far the spectrum stands above the quietest moment nearby. */
  riseDb: Float32Array;
  /** 1 where there are harmonics, at a pitch near that of both neighbouring frames. */
  voiced: Uint8Array;
  /** 1 where a voiced frame's harmonics slide together, as in intonation. */
  gliding: Uint8Array;
  /** Near 1 where the spectrum's peaks stay in place, as in a held note. */
  persistence: Float32Array;
}

export function cuesOf(sound: Sound): Cues {
  const spectra = spectrogram(resample(sound, rateHz), { windowSeconds, stepSeconds: frameSeconds });
  const { levelDb, riseDb } = levelsOf(spectra);
  const ripple = rippleOf(spectra);
  const { periods, fits } = harmonicsOf(ripple);
  const isSteady = (frame: number, other: number): boolean =>
    Math.abs(Math.log(periods[frame] / periods[other])) < largestPitchStep;
  const voiced = Uint8Array.from(fits, (fit, frame) =>
    Number(
      fit > leastHarmonicFit &&
        riseDb[frame] > chanceRiseDb &&
        isSteady(frame, frame - 1) &&
        isSteady(frame, frame + 1),
    ),
  );
  const glideAt = glideMeasure(ripple);
  const gliding = voiced.map((isVoiced, frame) => isVoiced && Number(glideAt(frame) > leastGlide));
  return { levelDb, riseDb, voiced, gliding, persistence: persistenceOf(ripple, persistenceLagFrames) };
}

/** The floor of each band is found by minimum statistics (Martin 2001). */
function levelsOf(spectra: Spectrogram): Pick<Cues, 'levelDb' | 'riseDb'> {
  const { rows, columns, data } = bandPowers(spectra, pairs(bandEdgesHz));
  const total = new Float32Array(rows);
  const riseDb = new Float32Array(rows);
  for (let band = 0; band < columns; band++) {
    const power = total.map((_, frame) => data[frame * columns + band] + powerFloor);
    const floor = runningMinimum(runningMean(power, floorSmoothingFrames), floorReachFrames);
    for (let frame = 0; frame < rows; frame++) {
      total[frame] += power[frame];
      riseDb[frame] += (10 * Math.log10(Math.max(1, power[frame] / floor[frame]))) / columns;
    }
  }
  return { levelDb: total.map((power) => 10 * Math.log10(power)), riseDb };
}
