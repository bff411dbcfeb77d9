// How periodic a frame must be to count as voiced depends on its level, and on how the level is changing.
import { runningMean } from '../../numeric/running';
import { stepSeconds } from './bands';
import { peaksPerFrame } from './peaks';

/** What this needs of `Candidates`. */
interface FrameLevels {
  readonly pulsed: Uint8Array;
  readonly strengths: Float32Array;
  readonly levelDb: Float32Array;
  readonly lowBandDb: Float32Array;
}

/** The strength that makes a loud, steady frame voiced. Such frames nearly always are, however rough. */
const loudThreshold = 0.33;
/** Each rule below raises the threshold by `perDb` for each dB past its limit. Two count down from the speech nearby. */
const quiet = { belowDb: 12, perDb: 0.016 };
const faint = { belowDb: 29, perDb: 0.04 };
/** A window that reaches into a vowel looks periodic before the vowel starts. */
const rise = { frames: 2, perDb: 0.028 };
/** The vocal tract and the room ring on after the folds have stopped. */
const fall = { frames: 4, perDb: 0.008 };
/** Voice has much of its power in the low band, and a fricative little. */
const tilt = { perDb: 0.005, mostDb: 20 };
/** Separate pulses are voice, though they repeat badly. */
const pulsedDiscount = 0.08;
/** What is no louder than the pauses is more likely noise. A sound with no quiet part has no pauses. */
const background = { quantile: 0.05, withinDb: 6, perDb: 0.02, leastContrastDb: 15 };
/** Silence this far below the speech was put there by an editor, and tells nothing of the room. */
const editedDb = 70;
/** A fan or a fridge is periodic at one level for longer than any voice that is so faint. */
const drone = { leastFrames: 100, steadyDb: 2, leastBelowDb: 15, withinDb: 6 };

/** A frame this periodic is taken for a voice when the level of speech is measured. */
const clearStrength = 0.6;
export const speechLevelReachSeconds = 2;
/** In a long pause, the level of speech is held this far below the recording's peak. */
const pauseDb = 15;
const framesPerCell = 50;

/** The level of the loudest periodic frame, so that a click or a slammed door does not count. */
export function peakLevel(
  { levelDb, strengths }: Pick<FrameLevels, 'levelDb' | 'strengths'>,
  first = 0,
  end = levelDb.length,
): number {
  let peakDb = -Infinity;
  for (let at = first * peaksPerFrame; at < Math.min(end * peaksPerFrame, strengths.length); at++) {
    if (strengths[at] > clearStrength) peakDb = Math.max(peakDb, levelDb[Math.floor(at / peaksPerFrame)]);
  }
  return peakDb;
}

/** For each frame, the strength above which it is more likely voiced than not. */
export function voicingThresholds(candidates: FrameLevels, recordingPeakDb: number): Float32Array {
  const { levelDb, lowBandDb, pulsed } = candidates;
  const last = levelDb.length - 1;
  const speechDb = speechLevels(candidates, recordingPeakDb);
  const backgroundDb = backgroundLevel(levelDb, recordingPeakDb);
  const hasPauses = recordingPeakDb - backgroundDb > background.leastContrastDb;
  const audibleDb = hasPauses ? backgroundDb + background.withinDb : -Infinity;

  const droneDb = hasPauses ? droneLevel(candidates, recordingPeakDb) + drone.withinDb : -Infinity;

  const thresholds = new Float32Array(levelDb.length);
  for (let frame = 0; frame <= last; frame++) {
    const belowDb = speechDb[Math.floor(frame / framesPerCell)] - levelDb[frame];
    thresholds[frame] =
      loudThreshold -
      pulsedDiscount * pulsed[frame] +
      tilt.perDb * Math.min(tilt.mostDb, levelDb[frame] - lowBandDb[frame]) +
      quiet.perDb * Math.max(0, belowDb - quiet.belowDb) +
      faint.perDb * Math.max(0, belowDb - faint.belowDb) +
      rise.perDb * Math.max(0, lowBandDb[frame] - lowBandDb[Math.max(0, frame - rise.frames)]) +
      fall.perDb * Math.max(0, lowBandDb[frame] - lowBandDb[Math.min(last, frame + fall.frames)]) +
      background.perDb * Math.max(0, audibleDb - Math.max(backgroundDb, levelDb[frame])) +
      (levelDb[frame] < droneDb ? 1 : 0);
  }
  return thresholds;
}

function backgroundLevel(levelDb: Float32Array, recordingPeakDb: number): number {
  const sorted = levelDb.slice().sort();
  const first = Math.max(
    0,
    sorted.findIndex((level) => level > recordingPeakDb - editedDb),
  );
  return sorted[first + Math.floor(background.quantile * (sorted.length - 1 - first))];
}

/** The level of the loudest faint sound that drones on, or -Infinity. */
function droneLevel({ levelDb, strengths }: FrameLevels, recordingPeakDb: number): number {
  const levels = runningMean(levelDb, 4);
  let loudestDb = -Infinity;
  for (let first = 0, end = 0; first < levels.length; first = ++end) {
    if (levels[first] > recordingPeakDb - drone.leastBelowDb) continue;
    let periodicFrames = 0;
    for (; Math.abs(levels[end] - levels[first]) < drone.steadyDb; end++)
      periodicFrames += Number(peakStrength(strengths, end) > clearStrength);
    if (periodicFrames >= drone.leastFrames && periodicFrames > (end - first) / 2)
      loudestDb = Math.max(loudestDb, levels[first]);
  }
  return loudestDb;
}

function peakStrength(strengths: Float32Array, frame: number): number {
  let most = 0;
  for (let at = frame * peaksPerFrame; at < (frame + 1) * peaksPerFrame; at++)
    most = Math.max(most, strengths[at]);
  return most;
}

/** The peak near each cell of frames. It is local, so that a quiet talker is not lost beside a loud one. */
function speechLevels(candidates: FrameLevels, recordingPeakDb: number): number[] {
  const peaks = Array.from({ length: Math.ceil(candidates.levelDb.length / framesPerCell) }, (_, cell) =>
    peakLevel(candidates, cell * framesPerCell, (cell + 1) * framesPerCell),
  );
  const reach = Math.round(speechLevelReachSeconds / stepSeconds / framesPerCell);
  // With nothing periodic in the recording, everything is faint.
  const leastDb = Number.isFinite(recordingPeakDb) ? recordingPeakDb - pauseDb : Infinity;
  return peaks.map((_, cell) =>
    Math.max(leastDb, ...peaks.slice(Math.max(0, cell - reach), cell + reach + 1)),
  );
}
