// Arousal without a model, after Bone, Lee and Narayanan (2014): an excited voice is higher, louder and
// richer in high frequencies than the same voice at rest.
import { mean, median, range } from 'd3-array';
import { semitonesAbove } from '../../corpus/contours/pitch-scale';
import type { Sound, Stretch } from '../../formats/audio/sound';
import { clamp, logistic } from '../../numeric/scalar';
import { powerFloor } from '../../signal/mfcc';
import { pitchAt, type PitchTrack } from '../../signal/pitch/track';
import { bandPowers, spectrogram, speechFraming } from '../../signal/spectrum';

/** Of the voiced frames of a stretch. */
export interface Effort {
  voicedSeconds: number;
  /** Above 100 Hz. */
  semitones: number;
  levelDb: number;
  /** The power above 500 Hz against that below. */
  tiltDb: number;
}

const cues = ['semitones', 'levelDb', 'tiltDb'] as const;
const bandsHz = [
  [60, 500],
  [500, 3800],
];
/** A rise of this much in all three scores 0.73. Fixed steps keep a calm recording's scores near a half. */
const noticeableRise = { semitones: 3, levelDb: 5, tiltDb: 4 };
/** Keeps one cue, such as the level of someone nearer the microphone, from deciding alone. */
const mostSteps = 4;
/** With less voiced speech than this, the baseline leans towards a typical voice. */
const fullBaselineSeconds = 10;
const typicalVoice = { semitones: 9, levelDb: NaN, tiltDb: -4 };

export function effortMeasure(sound: Sound, track: PitchTrack): (stretch: Stretch) => Effort {
  const spectra = spectrogram(sound);
  const { data } = bandPowers(spectra, bandsHz);
  const { stepSeconds } = speechFraming;
  const voiced = range(spectra.rows).flatMap((frame) => {
    const hertz = pitchAt(track, frame * stepSeconds);
    if (Number.isNaN(hertz)) return [];
    const [low, high] = [data[2 * frame] + powerFloor, data[2 * frame + 1] + powerFloor];
    return {
      seconds: frame * stepSeconds,
      hertz,
      levelDb: 10 * Math.log10(low + high),
      tiltDb: 10 * Math.log10(high / low),
    };
  });
  return ({ startSeconds, endSeconds }) => {
    const frames = voiced.filter(({ seconds }) => seconds >= startSeconds && seconds < endSeconds);
    return {
      voicedSeconds: frames.length * stepSeconds,
      semitones: semitonesAbove(median(frames, (frame) => frame.hertz) ?? NaN, 100),
      levelDb: mean(frames, (frame) => frame.levelDb) ?? NaN,
      tiltDb: mean(frames, (frame) => frame.tiltDb) ?? NaN,
    };
  };
}

/** Scores from 0 to 1 against the medians of a recording's windows, which hold this much voiced speech. */
export function ruleFor(windows: readonly Effort[], voicedSeconds: number): (effort: Effort) => number {
  const doubt = Math.max(0, 1 - voicedSeconds / fullBaselineSeconds);
  const baselines = cues.map((cue) => {
    const own = median(windows, (effort) => effort[cue]) ?? NaN;
    return own + (doubt * (typicalVoice[cue] - own) || 0);
  });
  return (effort) => {
    const steps = cues.map((cue, index) => (effort[cue] - baselines[index]) / noticeableRise[cue]);
    return logistic(mean(steps, (step) => clamp(step, -mostSteps, mostSteps)) ?? NaN);
  };
}
