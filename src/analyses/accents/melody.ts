import { semitonesAbove } from '../../corpus/contours/pitch-scale';
import type { TimeSpan } from '../../formats/praat/textgrid';
import { fillGaps, valueAt } from '../../numeric/series';
import { frameTime, sliceTrack, type PitchTrack } from '../../signal/pitch/track';

export interface Extremes {
  high: number;
  low: number;
  mean: number;
  highSeconds: number;
  lowSeconds: number;
}

/** Half the width of the median that removes slips of the tracker, and of the mean that follows it. */
const smoothingSeconds = 0.02;

/** A series of frames, held level beyond its ends. All is NaN if it has no values. */
export class Curve {
  constructor(
    private readonly track: PitchTrack,
    private readonly values: Float32Array,
  ) {}

  at(seconds: number): number {
    return this.values.length > 0 && !Number.isNaN(seconds)
      ? valueAt(this.values, this.position(seconds))
      : NaN;
  }

  over({ startSeconds, endSeconds }: TimeSpan): Extremes {
    const { values } = this;
    const [first, last] = [startSeconds, endSeconds].map((seconds) =>
      Math.min(Math.max(Math.round(this.position(seconds)), 0), values.length - 1),
    );
    let [high, low, sum] = [first, first, 0];
    for (let frame = first; frame <= last; frame++) {
      if (values[frame] > values[high]) high = frame;
      if (values[frame] < values[low]) low = frame;
      sum += values[frame];
    }
    const timeOf = (frame: number): number => (Number.isNaN(sum) ? NaN : frameTime(this.track, frame));
    return {
      high: values[high] ?? NaN,
      low: values[low] ?? NaN,
      mean: sum / (last - first + 1),
      highSeconds: timeOf(high),
      lowSeconds: timeOf(low),
    };
  }

  private position(seconds: number): number {
    return (seconds - this.track.startSeconds) / this.track.stepSeconds;
  }
}

/** The sound of a run of speech between two pauses. */
export interface Melody {
  /** Semitones above the speaker's reference, smoothed, and drawn through voiceless sounds. */
  pitch: Curve;
  /** 1 where there is voice, and 0 elsewhere. */
  voice: Curve;
  decibels: Curve;
}

export function melodyOf(whole: PitchTrack, run: TimeSpan, referenceHz: number): Melody {
  const track = sliceTrack(whole, run);
  const reach = Math.max(1, Math.round(smoothingSeconds / track.stepSeconds));
  const semitones = track.f0Hz.map((hertz) => semitonesAbove(hertz, referenceHz));
  // A Pitch file that was made from a PitchTier has the same level in every frame.
  const levels = track.levelDb?.some((level, _, all) => level !== all[0])
    ? track.levelDb
    : new Float32Array();
  return {
    pitch: new Curve(track, movingMean(fillGaps(movingMedian(semitones, reach)), reach)),
    voice: new Curve(
      track,
      track.f0Hz.map((hertz) => Number(hertz > 0)),
    ),
    decibels: new Curve(track, movingMean(levels, reach)),
  };
}

/** Of the voiced frames within reach. Unvoiced frames stay so. */
function movingMedian(values: Float32Array, reach: number): Float32Array {
  const sorted = new Float32Array(2 * reach + 1);
  return values.map((own, frame) => {
    if (Number.isNaN(own)) return NaN;
    let count = 0;
    for (
      let other = Math.max(0, frame - reach);
      other <= Math.min(values.length - 1, frame + reach);
      other++
    ) {
      if (Number.isNaN(values[other])) continue;
      let place = count++;
      for (; place > 0 && sorted[place - 1] > values[other]; place--) sorted[place] = sorted[place - 1];
      sorted[place] = values[other];
    }
    return (sorted[(count - 1) >> 1] + sorted[count >> 1]) / 2;
  });
}

function movingMean(values: Float32Array, reach: number): Float32Array {
  return values.map((_, frame) => {
    const first = Math.max(0, frame - reach);
    const last = Math.min(values.length - 1, frame + reach);
    let sum = 0;
    for (let other = first; other <= last; other++) sum += values[other];
    return sum / (last - first + 1);
  });
}
